import re
from datetime import datetime
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.accounts.models import Member
from apps.core.forms import time_zones
from apps.evaluation.cases.models import Case
from apps.outbox.models import Channel
from apps.tickets.console.filters import operators
from apps.tickets.ledger import MAX_TEXT, MAX_TITLE
from apps.tickets.models import Kind, Priority, Ticket
from apps.tickets.rules import RulesChange

NOBODY = _("Nobody")
ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def prose(label: StrOrPromise, rows: int = 3, required: bool = True) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_TEXT, required=required, widget=forms.Textarea({"rows": rows}))


class OperatorField(forms.TypedChoiceField):
    def __init__(self, label: StrOrPromise, nobody: StrOrPromise = NOBODY) -> None:
        super().__init__(
            label=label,
            choices=lambda: [("", nobody), *((str(each.id), str(each)) for each in operators())],
            coerce=lambda key: Member.objects.get(id=key),
            empty_value=None,
            required=False,
        )


class CaseField(forms.CharField):
    """The id of a case or of its trace, or an address that holds one."""

    def clean(self, value: Any) -> Case | None:
        if not (text := super().clean(value)):
            return None
        ids = [UUID(each) for each in ID.findall(text)]
        if case := (Case.objects.filter(id__in=ids) | Case.objects.filter(trace__in=ids)).first():
            return case
        raise ValidationError(_("No case has this ID or address."))


class TextForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    description = prose(_("Description"), 5, required=False)


class PropertiesForm(forms.Form):
    owner = OperatorField(_("Owner"))
    priority = forms.TypedChoiceField(
        label=_("Priority"), choices=Priority.choices[::-1], coerce=int, initial=Priority.NORMAL
    )
    kind = forms.TypedChoiceField(label=_("Kind"), choices=Kind.choices, coerce=Kind)


class NewTicketForm(TextForm, PropertiesForm):
    field_order = ["title", "description", "kind", "priority", "owner"]
    case = CaseField(label=_("Case"), required=False, help_text=_("Its ID or address. More can be linked later."))


class LocalTimeField(forms.DateTimeField):
    """It stays without a zone: the action reads it in the organisation's."""

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        return moment and moment.replace(tzinfo=None)


class DeadlineForm(forms.Form):
    deadline = LocalTimeField(
        label=_("Deadline"),
        required=False,
        help_text=_("Leave it empty to have it follow the priority."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


class CommentForm(forms.Form):
    text = prose(_("Comment"))


class ReasonForm(forms.Form):
    reason = prose(_("Reason"))


class RemarkForm(forms.Form):
    reason = prose(_("Reason"), required=False)


class DeferForm(RemarkForm):
    field_order = ["until"]
    until = forms.DateField(
        label=_("Until"),
        required=False,
        help_text=_("Leave it empty for the next weekly review."),
        widget=forms.DateInput({"type": "date"}),
    )


class MergeForm(forms.Form):
    into = forms.CharField(
        label=_("Into ticket"),
        help_text=_("Type its number, or part of its title and choose it."),
        widget=forms.TextInput({"list": "other-tickets", "autocomplete": "off", "placeholder": "#12"}),
    )

    def clean_into(self) -> Ticket:
        typed = re.match(r"[#＃](\d{1,9})(?!\d)|(\d{1,9})$", self.cleaned_data["into"])
        if typed and (ticket := Ticket.objects.filter(number=int(typed[1] or typed[2])).first()):
            return ticket
        raise ValidationError(_("No ticket has this number."))


class CaseForm(forms.Form):
    case = CaseField(label=_("Case"), help_text=_("Its ID or address."))


def hours(label: StrOrPromise) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=24 * 365)


class RulesForm(forms.Form):
    urgent_hours = hours(_("Urgent (hours)"))
    high_hours = hours(_("High (hours)"))
    normal_hours = hours(_("Normal (hours)"))
    low_hours = hours(_("Low (hours)"))
    request_days = forms.IntegerField(label=_("Accepted request (days)"), min_value=1, max_value=365)
    remind_hours = forms.IntegerField(
        label=_("Remind (hours before)"), min_value=0, max_value=24 * 30, help_text=_("With 0, there is no reminder.")
    )
    escalate_hours = forms.IntegerField(label=_("Escalate (hours after)"), min_value=0, max_value=24 * 30)
    escalate_to_id = OperatorField(_("Escalate to"), _("Every operator"))
    default_owner_id = OperatorField(_("Owner of new tickets"))
    from_evaluations = forms.BooleanField(label=_("A failed evaluation opens a ticket"), required=False)
    from_patrols = forms.BooleanField(label=_("A card patrol's alarm opens a ticket"), required=False)
    from_stories = forms.BooleanField(label=_("A withdrawn story opens a ticket"), required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)
    digest_at = forms.TimeField(label=_("Time of digests"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    review_weekday = forms.TypedChoiceField(label=_("Day of the review"), choices=list(WEEKDAYS.items()), coerce=int)

    def change(self) -> RulesChange:
        given = {name: value.id if isinstance(value, Member) else value for name, value in self.cleaned_data.items()}
        return RulesChange(**given)


class DigestsForm(forms.Form):
    daily = forms.BooleanField(label=_("The daily digest"), required=False)
    weekly = forms.BooleanField(label=_("The weekly digest"), required=False)
    channels = forms.ModelMultipleChoiceField[Channel](
        None, label=_("Also send to"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, member: Member, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if channels := Channel.visible_to(member):
            self.fields["channels"].queryset = channels  # type: ignore[attr-defined]
        else:
            del self.fields["channels"]
