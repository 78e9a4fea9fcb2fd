from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, FilterSet, ModelChoiceFilter

from apps.accounts.audit import actions_taken
from apps.accounts.models import ApiKey, AuditEntry, Member, Notice, Role, State

NO_PASSWORD = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
STATES: dict[str, Q] = {
    State.ACTIVE: Q(is_active=True) & ~NO_PASSWORD,
    State.NO_PASSWORD: Q(is_active=True) & NO_PASSWORD,
    State.DISABLED: Q(is_active=False),
}


class MemberFilter(FilterSet):  # type: ignore[misc]
    role = ChoiceFilter(label=_("Role"), choices=Role.choices)
    state = ChoiceFilter(label=_("State"), choices=State.choices, method="in_state")

    def in_state(self, members: QuerySet[Member], name: str, state: str) -> QuerySet[Member]:
        return members.filter(STATES[state])


class KeyFilter(FilterSet):  # type: ignore[misc]
    state = ChoiceFilter(
        label=_("State"), choices=[("active", _("Active")), ("revoked", _("Revoked"))], method="in_state"
    )

    def in_state(self, keys: QuerySet[ApiKey], name: str, state: str) -> QuerySet[ApiKey]:
        return keys.filter(revoked_at__isnull=state == "active")


class NoticeFilter(FilterSet):  # type: ignore[misc]
    state = ChoiceFilter(label=_("State"), choices=[("unread", _("Unread")), ("read", _("Read"))], method="in_state")

    def in_state(self, notices: QuerySet[Notice], name: str, state: str) -> QuerySet[Notice]:
        return notices.filter(read_at__isnull=state == "unread")


class AuditFilter(FilterSet):  # type: ignore[misc]
    action = ChoiceFilter(label=_("Action"), choices=actions_taken)
    actor = ModelChoiceFilter(label=_("Member"), queryset=lambda request: Member.objects.order_by("username"))
    days = ChoiceFilter(
        label=_("Time"),
        choices=[("1", _("Last 24 hours")), ("7", _("Last 7 days")), ("30", _("Last 30 days"))],
        method="within",
    )

    def within(self, entries: QuerySet[AuditEntry], name: str, days: str) -> QuerySet[AuditEntry]:
        return entries.filter(created_at__gte=timezone.now() - timedelta(days=int(days)))
