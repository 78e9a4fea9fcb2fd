"""Whether an agent takes a text as one request. These checks run nothing, and leave no step in the trace."""

from dataclasses import replace

from apps.ads.language.setting import Setting
from apps.ads.language.topic import asks_what_it_means, is_for_reports
from apps.ads.language.unclear import Unclear
from apps.ads.query.catalog import catalog_of
from apps.ads.query.spec import Query
from apps.ads.tools import account_in
from apps.agents.data.agent import latest, read_with_glossary
from apps.agents.envelope import Request
from apps.agents.following.wording import leans
from apps.agents.knowledge.agent import searchable_by
from apps.agents.parts.cutting import MAX_CLAUSES, clauses_of, is_request
from apps.knowledge.retrieval import has_exact
from apps.phrases.spelling import normalise
from apps.tools.agents import CONTROLLER
from apps.tools.recall.finding import recall
from apps.tools.recall.ranking import Tie


def by_data(request: Request) -> bool:
    setting = setting_of(request)
    is_read = setting and reading(request, request.raw_input, setting) and is_for_reports(request.raw_input, setting)
    return bool(is_read) and not data_overlooks(request)


def data_overlooks(request: Request) -> bool:
    """The grammar reads it, but only by dropping another question as talk, or by taking "what is ROI?" for a figure."""
    text = request.raw_input
    if len(clauses := list(clauses_of(text))) < 2 or not (setting := setting_of(request)):
        return False
    for clause in clauses[:MAX_CLAUSES]:
        if is_request(clause.text) and not leans(clause.text) and not is_for_reports(clause.text, setting):
            if not (whole := reading(request, text, setting)):
                return False
            rest = text[: clause.start] + text[clause.end :]
            if asks_what_it_means(normalise(clause.text)) or reading(request, rest, setting) == whole:
                return True
    return False


def setting_of(request: Request) -> Setting | None:
    account = account_in(request.context)
    return Setting(catalog_of(account), request.context.today, latest(request.variables)) if account else None


def reading(request: Request, text: str, setting: Setting) -> list[Query]:
    try:
        return [ask.query for ask in read_with_glossary(replace(request, raw_input=text), setting)]
    except Unclear:
        return []


def by_tools(request: Request) -> bool:
    """It is one of a tool's samples, but for ids, numbers or dates."""
    context = request.context
    found = recall(
        context.member, request.raw_input, [CONTROLLER], settings=context.settings.tools, memo=context.loaded
    )
    return bool(found.match) and found.ranking.standings[0].tie not in (Tie.NONE, Tie.MENTION)


def by_knowledge(request: Request) -> bool:
    """An operator wrote an answer to these very words."""
    return has_exact(request.raw_input, searchable_by(request.context))
