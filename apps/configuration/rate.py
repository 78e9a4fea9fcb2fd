"""How many turns of a member may use a model in any minute."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction

from apps.accounts.locks import lock_member
from apps.accounts.models import Member
from apps.core.rows import all_rows

MINUTE = timedelta(minutes=1)
# Longer than any turn, which could otherwise be counted again.
KEPT = timedelta(hours=1)
ADMIT = """
    WITH given (organisation, member, turn, most, recent, kept) AS (
        SELECT %s::uuid, %s::uuid, %s::uuid, %s, statement_timestamp() - %s, statement_timestamp() - %s
    ), theirs AS (
        SELECT id, created_at FROM configuration_modelturn, given
        WHERE organisation_id = organisation AND member_id = member
    ), forgotten AS (
        DELETE FROM configuration_modelturn
        WHERE id IN (SELECT id FROM theirs, given WHERE created_at < kept AND id <> turn)
    ), added AS (
        INSERT INTO configuration_modelturn (id, organisation_id, member_id, created_at)
        SELECT turn, organisation, member, statement_timestamp() FROM given
        WHERE (SELECT count(*) FROM theirs WHERE created_at > recent) < most
        ON CONFLICT DO NOTHING RETURNING id
    )
    TABLE added UNION SELECT id FROM theirs, given WHERE id = turn
"""


@transaction.atomic
def admitted(member: Member, turn_id: UUID, a_minute: int) -> bool:
    """A turn that was admitted before is admitted again, and not counted. The clock is the database's."""
    # So that two processes cannot both take the last place.
    lock_member(member)
    return bool(all_rows(ADMIT, member.organisation_id, member.id, turn_id, a_minute, MINUTE, KEPT))
