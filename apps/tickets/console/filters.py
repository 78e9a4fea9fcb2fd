from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_filters import ChoiceFilter, FilterSet
from django_stubs_ext import StrOrPromise

from apps.accounts.models import Member, Role
from apps.tickets.models import UNFINISHED, WORKED_ON, Kind, Priority, Source, State, Ticket

SEARCHED = ["reference", "title", "description"]
GROUPS = [("unfinished", _("Unfinished")), ("overdue", _("Overdue"))]


def operators() -> QuerySet[Member]:
    return Member.objects.filter(role=Role.OPERATOR, is_active=True).order_by("username")


def owners() -> list[tuple[str, StrOrPromise]]:
    return [("me", _("Me")), ("none", _("Nobody")), *((str(each.id), str(each)) for each in operators())]


def searchable() -> QuerySet[Ticket]:
    """A search also finds a ticket by its number, such as `#12`."""
    tickets: QuerySet[Ticket] = Ticket.counted()
    return tickets.alias(reference=Concat(Value("#"), "number", output_field=TextField()))


class BoardFilter(FilterSet):  # type: ignore[misc]
    owner = ChoiceFilter(label=_("Owner"), choices=owners, method="owned_by")
    priority = ChoiceFilter(label=_("Priority"), choices=Priority.choices[::-1])
    kind = ChoiceFilter(label=_("Kind"), choices=Kind.choices)

    def owned_by(self, tickets: QuerySet[Ticket], name: str, owner: str) -> QuerySet[Ticket]:
        return tickets.filter(owner={"me": self.request.user.pk, "none": None}.get(owner, owner))


class TicketFilter(BoardFilter):
    state = ChoiceFilter(label=_("State"), choices=[*GROUPS, *State.choices], method="in_state")
    source = ChoiceFilter(label=pgettext_lazy("ticket", "Source"), choices=Source.choices)

    def in_state(self, tickets: QuerySet[Ticket], name: str, state: str) -> QuerySet[Ticket]:
        if state == "overdue":
            return tickets.filter(state__in=WORKED_ON, deadline__lt=timezone.now())
        return tickets.filter(state__in=UNFINISHED if state == "unfinished" else [state])
