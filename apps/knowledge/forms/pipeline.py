from typing import Any

import pydantic
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.knowledge.forms.limits import limits
from apps.knowledge.models import Source
from apps.knowledge.pipeline import RULES, Pipeline

MOST_OFFERED = 200  # documents


class PipelineForm(forms.Form):
    rules = forms.MultipleChoiceField(
        label=_("Clean away"),
        required=False,
        choices=lambda: [(name, rule.label) for name, rule in RULES.items()],
        widget=forms.CheckboxSelectMultiple,
    )
    mode = forms.ChoiceField(
        label=_("Cut into"),
        choices=[
            ("chunks", _("Chunks, by headings and length")),
            ("points", _("Knowledge points, as questions and answers")),
        ],
        widget=forms.RadioSelect,
    )
    by_model = forms.BooleanField(
        label=_("A model also writes knowledge points"),
        help_text=_("For each new or changed document, once there is a model. The preview does not show them."),
        required=False,
    )
    size = forms.IntegerField(
        label=_("Size of a chunk"),
        help_text=_("In Chinese characters. A Latin letter counts as half."),
        **limits(Pipeline, "size"),
    )
    overlap = forms.IntegerField(
        label=_("Overlap"),
        help_text=_("How much of the end of a chunk may begin the next."),
        **limits(Pipeline, "overlap"),
    )

    def __init__(self, data: QueryDict | None, source: Source) -> None:
        self.pipeline = Pipeline.model_validate(source.pipeline)
        super().__init__(data, initial={**dict(self.pipeline), "rules": self.pipeline.clean})

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            try:
                self.pipeline = Pipeline(clean=data["rules"], **{name: data[name] for name in data if name != "rules"})
            except pydantic.ValidationError as error:
                self.add_error("overlap", str(error.errors()[0]["ctx"]["error"]))
        return data


class SampleForm(forms.Form):
    """What the preview is made from."""

    document = forms.UUIDField(label=_("Document"), required=False, widget=forms.Select)
    text = forms.CharField(
        label=_("Or paste a text"), required=False, widget=forms.Textarea({"rows": 3, "placeholder": "Markdown"})
    )

    def __init__(self, data: QueryDict, source: Source) -> None:
        super().__init__(data)
        self.documents = source.documents.exclude(text="").order_by("title", "id")
        self.is_valid()
        asked = self.cleaned_data.get("document")
        chosen = self.documents.filter(id__in=[asked] if asked else []).values_list("id", "title")
        self.offered = {**dict(chosen), **dict(self.documents.values_list("id", "title")[:MOST_OFFERED])}
        self.fields["document"].widget.choices = list(self.offered.items())

    def title_and_text(self) -> tuple[str, str]:
        if pasted := self.cleaned_data.get("text"):
            return "", pasted
        first = self.documents.filter(id__in=list(self.offered)[:1]).values_list("title", "text").first()
        return first or ("", "")
