"""What is settled in code before any agent runs: limits, permissions, the account, the date and the language."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import takewhile
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from apps.accounts.access import ASKERS, require
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.questions import language_of
from apps.ads.tools import context_for
from apps.agents.envelope import Action, Request
from apps.agents.guards import is_allowed
from apps.agents.models import Conversation, Turn
from apps.agents.pictures import given_pictures
from apps.configuration.reading import configured
from apps.configuration.settings import Settings
from apps.core.errors import Forbidden, Problem, TooLarge
from apps.core.rows import all_rows
from apps.core.text import fold, storable
from apps.traces.models import Status
from apps.traces.recorder import Recorder

MAX_QUESTION = 1000
MAX_ACTION = 100_000  # characters
RECENT = 3  # turns
YEARS = range(1990, 2101)
# Of `Turn.followed`, the latest first: the recent ones without their variables, and the last that has any with them.
FOLLOWED = f"""
    WITH followed AS NOT MATERIALIZED (
        SELECT * FROM agents_turn WHERE organisation_id = %s AND conversation_id = %s AND id <> %s
            AND created_at < COALESCE(%s::timestamptz, 'infinity')
    )
    (SELECT created_at, NULL::text, input, account_id, (SELECT status FROM traces_trace WHERE id = trace_id)
     FROM followed ORDER BY created_at DESC LIMIT {RECENT})
    UNION ALL
    (SELECT created_at, variables::text, input, account_id, NULL
     FROM followed WHERE variables IS NOT NULL ORDER BY created_at DESC LIMIT 1)
    ORDER BY created_at DESC
"""


def open_turn(
    member: Member,
    text: str,
    within: UUID | Conversation | None = None,
    account_id: UUID | None = None,
    today: date | None = None,
    about: str = "",
    action: Action | None = None,
    configuration: int | None = None,
    images: Sequence[str] = (),
) -> Turn:
    """Check a question, and return its turn unsaved. Its conversation is unsaved too when it is new.

    A conversation that is given whole must already be known to be the member's.
    """
    require(member, ASKERS)
    text = storable(text).strip() or (_("What does this screenshot show?") if images else "")
    if not text:
        raise Problem(_("Type a question first."))
    # Every reader of questions normalises them, and one character may then become eighteen.
    if len(text) > MAX_QUESTION or len(fold(text)) > 2 * MAX_QUESTION:
        raise TooLarge(_("A question can have at most %(limit)d characters.") % {"limit": MAX_QUESTION})
    if action and len(action.model_dump_json()) > MAX_ACTION:
        raise TooLarge(_("The request is too large."))
    if today and today.year not in YEARS:
        raise Problem(_("today must lie between %(first)d and %(last)d.") % {"first": YEARS[0], "last": YEARS[-1]})
    if configuration is not None:
        if not member.is_operator:
            raise Forbidden(_("Only an operator can choose the version of the configuration."))
        configured(member.organisation_id, configuration)
    if isinstance(within, Conversation):
        conversation = within
    elif within:
        conversation = get_object_or_404(Conversation.visible_to(member), id=within)
        conversation.member = member
    else:
        conversation = Conversation(organisation=member.organisation, member=member, title=" ".join(text.split())[:60])
    account = account_for(member, account_id or conversation.account_id)
    conversation.account = account
    turn = Turn(
        organisation=member.organisation,
        conversation=conversation,
        account=account,
        input=text,
        about=storable(about)[:40],
        action=action and action.model_dump(mode="json"),
        configuration=configuration,
        today=today or (account.today() if account else timezone.localdate()),
    )
    turn.given_pictures = given_pictures(member, images)
    return turn


def account_for(member: Member, account_id: UUID | None) -> AdAccount | None:
    if account_id:
        return get_object_or_404(AdAccount.visible_to(member), id=account_id)
    accounts = list(AdAccount.visible_to(member)[:2])
    return accounts[0] if len(accounts) == 1 else None


def language_for(turn: Turn) -> str:
    """The question's language; a bare name or date keeps the conversation's, as does a click on a card."""
    if turn.action and turn.conversation.language:
        return turn.conversation.language
    return language_of(turn.input, turn.account) or turn.conversation.language or translation.get_language() or "en"


def request_for(turn: Turn, recorder: Recorder, settings: Settings | None = None) -> Request:
    version = configured(turn.organisation_id, turn.configuration)
    recorder.versions["configuration"] = version.number
    settings = settings or version.settings
    context = context_for(turn.conversation.member, turn.account, turn.today)
    context = replace(context, settings=settings, is_read_only=turn.is_read_only, on_write=turn.note_write)
    if turn.action or turn.conversation._state.adding:
        action = Action.model_validate(turn.action) if turn.action else None
        return Request(turn, turn.input, context, recorder, {}, action=action)
    rows = all_rows(FOLLOWED, turn.organisation_id, turn.conversation_id, turn.id, turn.as_of)
    account_id, latest = next(
        ((account, json.loads(held)) for _at, held, _text, account, _status in rows if held), (None, {})
    )
    recent = [row[2:] for row in rows if not row[1]]
    unanswered = tuple(
        text for text, *_rest in takewhile(lambda row: row[1:] == (turn.account_id, Status.UNSUPPORTED), recent)
    )
    unanswered = tuple(takewhile(lambda text: is_allowed(text, settings.guards), unanswered))
    # jsonb keeps no order of keys, and the number in a name is its place in the conversation.
    latest = dict(sorted((latest or {}).items(), key=lambda item: number_of(item[0])))
    # The turns since a question was first asked have taken names too.
    names = latest
    if turn.as_of:
        names = turn.conversation.turns.filter(variables__isnull=False).values_list("variables", flat=True).last() or {}
    following = max(map(number_of, names), default=0) + 1
    if turn.about:
        results = turn.followed().filter(account=turn.account, variables__has_key=turn.about)
        found = results.values_list("variables", flat=True).first()
        variables = {turn.about: found[turn.about]} if found else {}
    else:
        # Another account's rows mean nothing here.
        variables = latest if account_id == turn.account_id else {}
    return Request(turn, turn.input, context, recorder, variables, following, () if turn.about else unanswered)


def number_of(variable: str) -> int:
    return int(variable.rpartition("_")[2])
