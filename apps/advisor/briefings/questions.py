"""From an answer in a conversation to a question that can be asked alone, on any later day."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.ads.language.reading import read
from apps.ads.language.setting import Setting
from apps.ads.language.unclear import Unclear
from apps.ads.language.when import last_week_of
from apps.ads.language.wording import period_words, query_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.ads.query.spec import Query
from apps.advisor.advice.intent import Discussed
from apps.agents.envelope import Envelope
from apps.agents.models import Turn
from apps.agents.turns import answer
from apps.agents.workflow import number_of, open_turn
from apps.core.errors import Problem
from apps.phrases.dates import match_period
from apps.phrases.period import Period
from apps.phrases.spelling import normalise
from apps.traces.models import Status, Step

EARLIER_TURNS = 20
# Longer than a quarter, so that every relative period has moved.
FAR = timedelta(95)


def ask_alone(member: Member, account: AdAccount | None, question: str, today: date) -> Envelope:
    """It changes nothing, and leaves a trace but no conversation."""
    turn = open_turn(member, question, account_id=account.id if account else None, today=today)
    turn.is_read_only = True
    envelope = answer(turn)
    turn.conversation.delete()
    return envelope


def whole_question(turn: Turn) -> str:
    if turn.action or not turn.trace or turn.trace.status != Status.SUCCESS:
        raise Problem(_("Only a question that was answered can be subscribed to."))
    earlier = turn.conversation.turns.filter(created_at__lt=turn.created_at).order_by("-created_at")
    said = [turn.input, *earlier.values_list("input", flat=True)[:EARLIER_TURNS]]
    if len(said) == 1:
        return turn.input
    # The latest wording of a period wins.
    phrases = {period: words for text in reversed(said) for words, period in periods_in(text, turn.today)}
    with translation.override(turn.answer.language if turn.answer else None):
        phrases = {last_week_of(turn.today - timedelta(1)): _("last 7 days"), **phrases}
        if turn.account and (queries := queries_of(turn)):
            return data_question(turn, turn.account, queries, phrases)
    steps = list(turn.trace.steps.filter(kind=Step.Kind.AGENT, status=Status.SUCCESS))
    if len(steps) != 1:
        return turn.input
    text = str((steps[0].output or {}).get("rewriteInput") or (steps[0].input or {}).get("rewriteInput") or turn.input)
    for period, words in sorted(phrases.items(), key=lambda item: -item[0].days):
        text = text.replace(period_words(period), words)
    return text


def queries_of(turn: Turn) -> list[Query]:
    with suppress(ValueError):
        variables = sorted((turn.variables or {}).items(), key=lambda item: number_of(item[0]))
        results = [Discussed.model_validate(held) for _name, held in variables]
        # A diagnosis holds a query only so that it can be followed up.
        return [] if any(each.kind for each in results) else [each.query for each in results]
    return []


def data_question(turn: Turn, account: AdAccount, queries: list[Query], phrases: dict[Period, str]) -> str:
    catalog = catalog_of(account)
    with suppress(Unclear):
        alone = [ask.query for ask in read(turn.input, Setting(catalog, turn.today))]
        # A later step's rows are only known once it has run.
        if len(alone) == len(queries) and alone[0] == queries[0]:
            return turn.input
    worded = []
    for query in queries:
        period = phrases.get(query.period, period_words(query.period))
        if query.against == query.period.previous():
            period = _("%(period)s vs the period before") % {"period": period}
        elif query.against == query.period.year_before():
            period = _("%(period)s year on year") % {"period": period}
        elif query.against:
            before = phrases.get(query.against, period_words(query.against))
            period = _("%(period)s relative to %(before)s") % {"period": period, "before": before}
        words = query_words(query.model_copy(update={"against": None}), catalog.names)
        worded.append(period + words.removeprefix(period_words(query.period)))
    return "; ".join(worded)


def periods_in(text: str, today: date) -> Iterator[tuple[str, Period]]:
    text, at = normalise(text), 0
    while at < len(text):
        found = match_period(text, at, today)
        if found and found.period and not found.bare:
            yield text[at : found.end], found.period
        at = found.end if found else at + 1


def fixed_period_note(question: str, today: date) -> str:
    for words, period in periods_in(question, today):
        if any((words, period) in periods_in(question, day) for day in (today - FAR, today + FAR)):
            note = _(
                "“%(period)s” is a fixed period, so each report covers the same days. Say “last 7 days” to move on."
            )
            return note % {"period": words}
    return ""
