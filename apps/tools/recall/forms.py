from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.accounts.access import ASKERS
from apps.accounts.models import Member
from apps.tools.models import Registration, Sample
from apps.tools.samples.models import MAX_TEXT


def tag_field(tools: list[Registration]) -> forms.ChoiceField:
    tags = sorted({tag for tool in tools for tag in tool.tags})
    return forms.ChoiceField(label=_("Tag"), required=False, choices=[("", _("Any")), *((tag, tag) for tag in tags)])


class TrialForm(forms.Form):
    query = forms.CharField(label=_("Question"), max_length=MAX_TEXT, required=False)

    def __init__(self, data: Any, tools: list[Registration]) -> None:
        super().__init__(data)
        self.fields["query"].widget.attrs |= {"placeholder": _("Question"), "autofocus": True, "autocomplete": "off"}
        self.fields["tag"] = tag_field(tools)
        members = Member.objects.filter(is_active=True, role__in=ASKERS).order_by("username")
        self.fields["member"] = forms.ModelChoiceField(
            members, label=_("Granted to"), required=False, empty_label=_("Anyone")
        )


class TeachingForm(forms.Form):
    kind = forms.TypedChoiceField(choices=Sample.Kind.choices, coerce=Sample.Kind)
    tool = forms.UUIDField()


class ReportForm(forms.Form):
    def __init__(self, data: Any, tools: list[Registration]) -> None:
        super().__init__(data)
        self.fields["tag"] = tag_field(tools)
