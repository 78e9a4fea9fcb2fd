"""One statement that tells a socket whether anything has changed. Hundreds of them ask, and mostly nothing has.

It is written by hand because the ORM would take longer to build it than PostgreSQL takes to answer.
"""

from typing import NamedTuple
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db import connection

from apps.accounts.models import Member, Notice, Organisation
from apps.agents.models import Conversation
from apps.chat.models import LEASE_TIME, Event, Lease
from apps.core.rows import columns, instance

SQL = f"""
    SELECT
        (SELECT ROW(session_data, m, o)::text
         FROM {Session._meta.db_table}, {Member._meta.db_table} m, {Organisation._meta.db_table} o
         WHERE session_key = %(session)s AND expire_date > now() AND m.id = %(member)s AND o.id = m.organisation_id),
        (SELECT max(number) FROM {Event._meta.db_table} WHERE conversation_id = %(conversation)s),
        EXISTS (SELECT FROM {Lease._meta.db_table}
                WHERE conversation_id = %(conversation)s AND renewed_at < now() - %(lease)s),
        EXISTS (SELECT FROM {Notice._meta.db_table}
                WHERE member_id = %(member)s AND ask_again IS NOT NULL AND shown_at IS NULL AND read_at IS NULL),
        {columns(Conversation)}
    FROM (SELECT) always LEFT JOIN {Conversation._meta.db_table}
        ON id = %(conversation)s AND member_id = %(member)s AND NOT is_replay
"""


class Glance(NamedTuple):
    # All that the check of a session reads. While it stays the same, so does the check's outcome.
    standing: str | None
    last_event: int | None
    has_lapsed: bool
    has_popup: bool
    # None if it is deleted, or somebody else's.
    conversation: Conversation | None


def glance(session_key: str, member_id: UUID | None, conversation_id: UUID | None) -> Glance:
    given = {"session": session_key, "member": member_id, "conversation": conversation_id, "lease": LEASE_TIME}
    with connection.cursor() as cursor:
        cursor.execute(SQL, given)  # type: ignore[arg-type]
        standing, last_event, has_lapsed, has_popup, *own = cursor.fetchone()
    return Glance(standing, last_event, has_lapsed, has_popup, instance(Conversation, iter(own)) if own[0] else None)
