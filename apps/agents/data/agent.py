"""From a question to an envelope."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.ads.language.dialogue import options_for, read_after
from apps.ads.language.setting import Ask, Earlier, Setting
from apps.ads.language.topic import DEFINITION, is_for_reports
from apps.ads.language.unclear import AmbiguousName, NotAboutData, Unclear
from apps.ads.language.wording import query_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import EMPTY, catalog_of
from apps.ads.query.names import Names
from apps.ads.query.result import Result, Unanswerable
from apps.ads.tools import QUERY_TOOL, account_in
from apps.agents.data.card import blocks_for
from apps.agents.data.held import Held
from apps.agents.envelope import Envelope, Reply, Request, additional, ask_back
from apps.agents.suggestions import suggested_questions
from apps.cards.blocks import Question
from apps.core.punctuation import semicolons
from apps.knowledge.glossary.lookup import terms_in
from apps.phrases.spelling import normalise
from apps.tools import plans
from apps.tools.references import reference
from apps.traces.models import Step
from apps.traces.recorder import Steps, StepStarted

NAMES_SHOWN = 10
TABLE: dict[str, Any] = {
    "period": {"type": "array", "items": {"type": "string", "format": "date"}},
    "rows": {"type": "array", "items": {"type": "object"}},
}
TABLE_SCHEMA = {
    "type": "object",
    "properties": TABLE | {"parts": {"type": "array", "items": {"type": "object", "properties": TABLE}}},
    "required": list(TABLE),
}


def answer(request: Request) -> Steps[Reply]:
    account = account_in(request.context)
    if not account:
        return without_account(request)
    setting = Setting(catalog_of(account), request.context.today, latest(request.variables), request.next_variable)
    names = setting.catalog.names
    known = dict(request.variables)
    try:
        with request.recorder.step(Step.Kind.PLANNER, "grammar", _("Reading the question"), request.raw_input) as step:
            yield StepStarted.of(step)
            asks = read_with_glossary(request, setting)
            calls = [call_for(ask, {*known, *(each.name for each in asks)}) for ask in asks]
            step.output = {"steps": [call.model_dump(mode="json") for call in calls]}
        yield from plans.run(calls, known, request.caller(), request.recorder)
    except Unclear as problem:
        return clarify(problem, request, setting, account)
    except Unanswerable as problem:
        offers = [query_words(query, names) for query in problem.instead]
        options = [Question(label=words, ask=words) for words in offers]
        return ask_back(str(problem), options, claimed=is_for_reports(request.raw_input, setting))
    results = [(ask, Result.model_validate(known[ask.name])) for ask in asks]
    return reply(results, names, account, request)


def without_account(request: Request) -> Reply:
    setting = Setting(EMPTY, request.context.today)
    claimed = is_for_reports(request.raw_input, setting)
    reply = ask_back(_("Choose an ad account first, or upload a report to make one."), [], claimed=claimed)
    with suppress(Unclear):
        read_after((), request.raw_input, setting)
        # It lacks nothing but the account.
        return replace(reply, final=claimed)
    return reply


def read_with_glossary(request: Request, setting: Setting) -> list[Ask]:
    """A code name that no report uses may have an alias that one does."""
    try:
        return read_after(request.unanswered, request.raw_input, setting)
    except Unclear as problem:
        text = normalise(request.raw_input)
        context = request.context
        for meaning in terms_in(request.raw_input, context.member, context.loaded) if problem.token else ():
            said = normalise(meaning.said)
            readings = []
            for other in (meaning.name, *meaning.aliases):
                question = text.replace(said, f" {other} ")
                with suppress(Unclear):
                    if not DEFINITION.fullmatch(text.strip(" ?")) or is_for_reports(question, setting):
                        readings.append(read_after(request.unanswered, question, setting))
            if readings and all(each == readings[0] for each in readings):
                return readings[0]
        raise


def latest(variables: dict[str, JsonValue]) -> Earlier | None:
    if not variables:
        return None
    name = next(reversed(variables))
    held = Held.model_validate(variables[name])
    return Earlier(name, held.query, held.keys, held.origin)


def call_for(ask: Ask, variables: set[str]) -> plans.Call:
    """Rows of an earlier result stay a reference, as long as that result is at hand."""
    query = ask.query.model_dump(mode="json", exclude_defaults=True)
    for each in query.get("filters", ()):
        if each.get("source", "").partition(".")[0] in variables:
            each["keys"] = reference(each["source"])
    return plans.Call(id=ask.name, tool=QUERY_TOOL, arguments={"query": query})


def clarify(problem: Unclear, request: Request, setting: Setting, account: AdAccount) -> Reply:
    about = setting.earlier.name if setting.earlier else ""
    found = options_for(problem, request.raw_input, setting)
    options = [Question(label=label, ask=ask, about=about) for label, ask in found]
    if not options and (isinstance(problem, NotAboutData) or not problem.instead):
        options = suggested_questions(account, setting.today)[:3]
    claimed = is_for_reports(request.raw_input, setting)
    if not setting.catalog.holdings:
        return ask_back(_("This account has no reports yet. Upload one, then ask again."), [], claimed=claimed)
    return replace(ask_back(str(problem), options, claimed=claimed), final=isinstance(problem, AmbiguousName))


def reply(results: list[tuple[Ask, Result]], names: Names, account: AdAccount, request: Request) -> Reply:
    asked = [result for ask, result in results if not ask.inner]
    tables = [{"period": [day.isoformat() for day in result.period], "rows": result.rows} for result in asked]
    rewrite = semicolons(query_words(result.query, names, NAMES_SHOWN) for result in asked)
    envelope = Envelope(
        status="success",
        outputType="table",
        output=tables[-1] | ({"parts": tables} if len(tables) > 1 else {}),
        outputSchema=TABLE_SCHEMA,
        additionalOutput=additional(blocks_for(results, account, request.context.today), rewrite),
    )
    return Reply(envelope, {ask.name: Held.of(result, ask.origin) for ask, result in results})
