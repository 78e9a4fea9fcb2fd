from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Role
from apps.stories.console.trial import MAX_QUESTION
from apps.tools import context
from apps.tools.forms.controls import Text


class NewStoryForm(forms.Form):
    name = Text(
        label=_("Name"), required=True, mono=True, hint="late_order", help_text=_("It cannot be changed later.")
    )


class NewVersionForm(forms.Form):
    note = Text(label=_("What changed"), hint=_("What changed"), max_length=200)
    based_on = forms.IntegerField(widget=forms.HiddenInput)


class YamlForm(forms.Form):
    yaml = Text(label="YAML", rows=24, mono=True, strip=False)


class QuestionForm(forms.Form):
    question = Text(label=_("Question"), required=True, max_length=MAX_QUESTION)

    def __init__(self, member: Member, data: QueryDict | None = None, question: str = "") -> None:
        super().__init__(data, auto_id="trial-%s", initial={"question": question})
        accounts = context.ad_accounts(member).order_by("name")
        self.fields["account"] = forms.ModelChoiceField(
            accounts, label=_("Ad account"), required=False, empty_label="—", initial=accounts.first
        )


class OwnerForm(forms.Form):
    def __init__(self, *data: Any, **options: Any) -> None:
        super().__init__(*data, **options)
        operators = Member.objects.filter(role=Role.OPERATOR).order_by("username")
        self.fields["owner"] = forms.ModelChoiceField(operators, label=_("Owner"), empty_label="—")


class FileForm(forms.Form):
    file = forms.FileField(label="SKILL.md", widget=forms.FileInput({"accept": ".md,.txt"}))
