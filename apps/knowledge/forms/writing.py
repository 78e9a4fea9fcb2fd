import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.core.forms import LongText
from apps.knowledge.models import TITLE_LENGTH


class TagsField(forms.CharField):
    def __init__(self) -> None:
        help_text = _("With commas between them. A question that names a tag recalls this document.")
        super().__init__(label=_("Tags"), required=False, help_text=help_text)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [tag.strip() for tag in re.split("[,，、]", super().clean(value)) if tag.strip()]


class TagsForm(forms.Form):
    tags = TagsField()


class DocumentForm(forms.Form):
    """The editor sends `html`, and its Markdown tab sends `text`."""

    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    html = forms.CharField(required=False, widget=forms.HiddenInput)
    text = LongText(label="Markdown", required=False, widget=forms.Textarea({"rows": 18}))
    tags = TagsField()

    def clean(self) -> dict[str, Any]:
        if html := self.cleaned_data.get("html"):
            from apps.knowledge.files.pages import fragment_to_markdown

            # Browsers type a no-break space beside formatting.
            self.cleaned_data["text"] = fragment_to_markdown(html.replace("&nbsp;", " "))
        return self.cleaned_data


class PassageForm(forms.Form):
    question = forms.CharField(
        label=_("Question"), required=False, help_text=_("Whoever asks exactly this gets this passage first.")
    )
    text = LongText(
        label=_("Text"),
        widget=forms.Textarea({"rows": 9, "autofocus": True}),
        help_text=_("Markdown. Your correction is in force at once, and outlasts the next sync."),
    )


class AnswerForm(forms.Form):
    question = forms.CharField(label=_("Question"), max_length=TITLE_LENGTH)
    answer = LongText(
        label=_("Answer"),
        widget=forms.Textarea({"rows": 7, "autofocus": True}),
        help_text=_("It becomes the first answer to this question, and a candidate for questions like it."),
    )
