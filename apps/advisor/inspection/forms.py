from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from apps.accounts.access import member_of
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.advisor.inspection.models import LONGEST_RULE
from apps.advisor.inspection.signs import Kind


class FindingFilter(django_filters.FilterSet):  # type: ignore[misc]
    account = django_filters.ModelChoiceFilter(
        label=_("Account"),
        queryset=lambda request: AdAccount.visible_to(member_of(request)).order_by("name"),
        empty_label=_("All"),
    )
    kind = django_filters.ChoiceFilter(label=_("Kind"), choices=Kind.choices, empty_label=_("All"))


class MuteForm(forms.Form):
    days = forms.IntegerField(required=False)


class RuleForm(forms.Form):
    account: "forms.ModelChoiceField[AdAccount]" = forms.ModelChoiceField(None, label=_("Account"), empty_label=None)
    text = forms.CharField(
        label=_("Rule"),
        max_length=LONGEST_RULE,
        help_text=_("For example “any campaign spends over 500 a day”, or “CTR falls 30 percent from the day before”."),
        widget=forms.TextInput({"placeholder": _("ROI is below 2 for 3 days in a row"), "autocomplete": "off"}),
    )

    def __init__(self, member: Member, data: Any) -> None:
        super().__init__(data)
        accounts: QuerySet[AdAccount] = AdAccount.visible_to(member).order_by("name")
        self.fields["account"].queryset = accounts  # type: ignore[attr-defined]
