from django.db.models import Model, QuerySet

from apps.accounts.audit_words import words_of
from apps.accounts.models import AuditEntry, Member, Organisation
from apps.core.lists import Searched, Worded
from apps.core.text import storable, storable_json


def record(by: Member | Organisation, action: str, target: object, /, **details: object) -> AuditEntry:
    """Log a write, inside its transaction. `by` is the organisation when the system or the command line acted.

    An action is named `subject.verb`, such as `member.disable`. Both halves need words in `audit_words`.
    """
    made = entry(by, action, target, **details)
    made.save(force_insert=True)
    return made


def entry(by: Member | Organisation, action: str, target: object, /, **details: object) -> AuditEntry:
    """What `record` would store, for a caller that stores many at once."""
    return AuditEntry(
        organisation_id=by.organisation_id if isinstance(by, Member) else by.pk,
        actor=by if isinstance(by, Member) else None,
        action=action,
        target=storable(str(target)),
        target_id=str(target.pk or "") if isinstance(target, Model) else "",
        account_id=getattr(target, "account_id", None),
        details=storable_json(details),
    )


def entries() -> QuerySet[AuditEntry]:
    return AuditEntry.objects.select_related("actor").order_by("-created_at")


def actions_taken() -> list[tuple[str, str]]:
    """Those in this organisation's log, each with its words."""
    taken = AuditEntry.objects.order_by("action").values_list("action", flat=True).distinct()
    return [(action, words_of(action)) for action in taken]


SEARCHED: Searched = (
    "action",
    Worded("action", actions_taken),
    "target",
    "target_id",
    "actor__username",
    "actor__name",
)
