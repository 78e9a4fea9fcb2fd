from uuid import UUID

from apps.accounts.models import Member, Organisation
from apps.core.rows import one_row


def lock_organisation(organisation_id: UUID) -> Organisation:
    """Its other callers wait until the transaction ends. Rows that only refer to the organisation do not."""
    return Organisation.objects.select_for_update(no_key=True).get(id=organisation_id)


def lock_member(member: Member) -> None:
    """Likewise. Every question takes it."""
    locking = "SELECT id FROM accounts_member WHERE organisation_id = %s AND id = %s FOR NO KEY UPDATE"
    one_row(locking, member.organisation_id, member.id)
