"""Whether an agent takes a text as one request. These checks run nothing, and leave no step in the trace."""

from apps.ads.language.setting import Setting
from apps.ads.language.topic import is_for_reports
from apps.ads.language.unclear import Unclear
from apps.ads.query.catalog import catalog_of
from apps.ads.tools import account_in
from apps.agents.data.agent import read_with_glossary
from apps.agents.envelope import Request
from apps.agents.knowledge.agent import searchable_by
from apps.knowledge.retrieval import has_exact
from apps.tools.agents import CONTROLLER
from apps.tools.recall.finding import recall
from apps.tools.recall.ranking import Tie


def by_data(request: Request) -> bool:
    if not (account := account_in(request.context)):
        return False
    setting = Setting(catalog_of(account), request.context.today)
    try:
        read_with_glossary(request, setting)
    except Unclear:
        return False
    return is_for_reports(request.raw_input, setting)


def by_tools(request: Request) -> bool:
    """It is one of a tool's samples, but for ids, numbers or dates."""
    context = request.context
    found = recall(context.member, request.raw_input, [CONTROLLER], settings=context.settings.tools)
    return bool(found.match) and found.ranking.standings[0].tie not in (Tie.NONE, Tie.MENTION)


def by_knowledge(request: Request) -> bool:
    """An operator wrote an answer to these very words."""
    return has_exact(request.raw_input, searchable_by(request.context))
