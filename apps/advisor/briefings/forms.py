from typing import Any

from django import forms
from django.conf import settings
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.advisor.briefings.actions import Change
from apps.advisor.briefings.models import BRIEFINGS, LONGEST_QUESTION, Cadence, Kind
from apps.core.forms import time_zones
from apps.outbox.models import Channel


class NewBriefingForm(forms.Form):
    account = forms.ModelChoiceField[AdAccount](None, label=_("Ad account"), empty_label=None)
    kind = forms.TypedChoiceField(label=_("Kind"), choices=[(each, each.label) for each in BRIEFINGS], coerce=Kind)

    def __init__(self, member: Member, *args: Any) -> None:
        super().__init__(*args)
        self.fields["account"].queryset = AdAccount.visible_to(member).order_by("name")  # type: ignore[attr-defined]


def zones() -> list[tuple[str, Any]]:
    return [("", _("The ad account's")), *time_zones()]


class SubscriptionForm(forms.Form):
    question = forms.CharField(
        label=_("Question"),
        max_length=LONGEST_QUESTION,
        help_text=_("It is asked afresh each time, so “yesterday” and “last week” move with the date."),
        widget=forms.Textarea({"rows": 2}),
    )
    cadence = forms.ChoiceField(label=_("How often"), choices=Cadence.choices)
    weekday = forms.TypedChoiceField(label=_("Day of the week"), choices=list(WEEKDAYS.items()), coerce=int)
    day = forms.IntegerField(label=_("Day of the month"), min_value=1, max_value=31)
    at = forms.TimeField(label=_("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zones, required=False)
    language = forms.ChoiceField(
        label=_("Language"), choices=[("", _("The one I last asked in")), *settings.LANGUAGES], required=False
    )
    channel_ids = forms.MultipleChoiceField(
        label=_("Also send to"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, member: Member, kind: str, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        channels = [(str(each.id), f"{each.name} ({each.hint})") for each in Channel.visible_to(member)]
        self.fields["channel_ids"].choices = channels  # type: ignore[attr-defined]
        unused = {
            "question": kind != Kind.REPORT,
            "cadence": kind != Kind.REPORT,
            "day": kind != Kind.REPORT,
            "weekday": kind not in (Kind.REPORT, Kind.WEEKLY),
            "language": kind == Kind.REPORT,
            "channel_ids": not channels,
        }
        self.fields = {name: field for name, field in self.fields.items() if not unused.get(name)}

    def change(self) -> Change:
        return Change(**self.cleaned_data)
