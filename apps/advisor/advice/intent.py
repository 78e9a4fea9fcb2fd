"""Which of the advisor's questions a request is, if any: why a figure moved, why nothing is shown, or what to do."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice
from typing import Literal

from pydantic import JsonValue

from apps.ads.language.tokens import at, of_kind
from apps.ads.query.catalog import EMPTY, Catalog, catalog_of
from apps.ads.query.spec import Filter, Key, Query
from apps.ads.tools import account_in
from apps.ads.vocabulary import Dimension, Metric
from apps.advisor import asking
from apps.advisor.advice.cues import ASKING, BEFELL, COMPLAINT, CUES, OWN, SILENCES, SURPRISE, in_order, may_ask
from apps.advisor.advice.gist import gist_of
from apps.advisor.advice.improving import CRAFTS
from apps.advisor.advice.remarks import without_concessions, without_remarks
from apps.advisor.asking import Asked
from apps.agents.data.held import Held
from apps.agents.envelope import Request
from apps.agents.following.earlier import last_turn
from apps.agents.knowledge.agent import searchable_by
from apps.agents.parts.cutting import MAX_CLAUSES, clauses_of
from apps.agents.parts.understanding import reading, setting_of
from apps.knowledge.retrieval import has_exact
from apps.llm.client import endpoint_for
from apps.phrases.period import Period
from apps.phrases.spelling import normalise

Kind = Literal["diagnosis", "delivery", "advice"]

AN_ORDER = re.compile(r"订单(?![量数金])|(?<!per )\border\b(?! (?:value|count|volume))")
# Alone, these could be said of any trouble.
HELPLESS = re.compile(
    r"(?:应?该)?(?:怎么办|咋办|怎么破|咋整|(?:怎么|咋)弄)|(?:any )?ideas|what do (?:i|we) do|where .* (?:start|begin)"
    r"|还?(?:有救|有没有救|能救)"
)
TOLD = re.compile(r"了|最近|这几天|我|\b(?:my|our|we|did|has|have|lately|recently)\b")
SUPPOSED = re.compile(r"如果|要是|会|\b(?:if|when|would|can|does|do)\b")
LIKEWISE = re.compile(r"也|同样|再看|换成?|\b(?:same|too|also|as well)\b")
RECENT = timedelta(31)
EXAMINED = (Dimension.CAMPAIGN, Dimension.PRODUCT, Dimension.KEYWORD)


class Discussed(Held):
    """An answer as a variable. Its query and keys let the data agent read "this plan"; the rest is what was asked."""

    kind: Kind | None = None
    entity_id: int | None = None
    against: Period | None = None

    @classmethod
    def after(
        cls,
        kind: Kind,
        metric: Metric,
        period: Period,
        rows: list[Key],
        entity_id: int | None,
        against: Period | None = None,
    ) -> JsonValue:
        by = tuple(rows[0]) if rows else ()
        # An answer about the account names plans, but a follow-up that points at none is still about the account.
        filters = (Filter(dimensions=by, keys=tuple(rows)),) if rows and entity_id else ()
        query = Query(period=period, metrics=(metric,), by=by, filters=filters)
        held = cls(query=query, keys=tuple(rows), kind=kind, entity_id=entity_id, against=against)
        return {"keys": [], **held.model_dump(mode="json", exclude_defaults=True)}


@dataclass(frozen=True)
class Intent:
    kind: Kind
    asked: Asked
    earlier: Discussed | None

    @property
    def is_follow_up(self) -> bool:
        return not self.asked.has(*ASKING)

    @property
    def is_own(self) -> bool:
        """It is plainly about the asker's account, and not about advertising at large."""
        return self.asked.has("name", "period", "checkup") or bool(OWN.search(self.asked.text))


def intent_of(request: Request) -> Intent | None:
    latest = next(reversed(request.variables.values()), None)
    is_ours = isinstance(latest, dict) and "kind" in latest
    if request.action or not (is_ours or may_ask(in_order(normalise(request.raw_input)))):
        return None
    account = account_in(request.context)
    catalog = catalog_of(account) if account else EMPTY
    earlier = Discussed.model_validate(latest) if latest else None
    intent = read(request.raw_input, catalog, request.context.today, earlier)
    if intent and earlier and is_stale(request):
        intent = read(request.raw_input, catalog, request.context.today, None)
    if not intent or not (catalog.holdings or intent.asked.has("period", "checkup")):
        return None
    guessed = [word for word in intent.asked.passed if word.kind != "conceded"]
    if guessed and endpoint_for(request.context.settings.models, "policy"):
        # A model can read the words that would be passed over.
        intent = replace(intent, asked=replace(intent.asked, leftover=intent.asked.leftover or guessed))
    sources = searchable_by(request.context)
    is_craft = (
        intent.kind == "advice"
        and not (intent.is_own or intent.is_follow_up)
        and not set(intent.asked.metrics).isdisjoint(CRAFTS)
    )
    if is_craft and intent.asked.is_gist and (setting := setting_of(request)):
        # The data agent would be asked before the knowledge base, and show a table.
        is_craft = not reading(request, request.raw_input, setting)
    # An operator may have written the answer to these very words.
    return None if (is_craft and sources.exists()) or has_exact(request.raw_input, sources) else intent


def is_stale(request: Request) -> bool:
    """Something else has been answered since the result, so "why?" is about that."""
    if request.raw_input != request.turn.input:
        return False
    last = last_turn(request)
    return bool(last and not last.has_variables)


def read(text: str, catalog: Catalog, today: date, earlier: Discussed | None = None) -> Intent | None:
    """By its phrases if they account for every word, and otherwise by its gist."""
    asked = without_remarks(without_concessions(asking.read(in_order(normalise(text)), catalog, today, CUES)))
    phrased = intent_in(text, asked, earlier)
    if phrased and not asked.leftover:
        return phrased
    gist = gist_of(asked, follows=earlier is not None)
    return (gist and intent_in(text, gist, earlier)) or phrased


def intent_in(text: str, asked: Asked, earlier: Discussed | None) -> Intent | None:
    kind = kind_of(asked, earlier)
    if not kind or asked.has("general") or not set(asked.dimensions) <= set(EXAMINED):
        return None
    if asked.leftover and not (asked.is_gist or lacks_one_word(asked) or is_plainly_ours(asked)):
        return None
    # 我的订单怎么了 is about a parcel.
    is_measured = asked.has("name", "period", "unsold", *asking.DIRECTIONS) or not asked.has(*ASKING)
    if kind == "diagnosis" and AN_ORDER.search(asked.text) and not is_measured:
        return None
    # Which keywords to change is the keyword agent's question.
    if kind == "advice" and not asked.points and set(asked.dimensions) - {Dimension.CAMPAIGN}:
        return None
    return None if also_asks_a_figure(text, asked, kind) else Intent(kind, asked, earlier)


def also_asks_a_figure(text: str, asked: Asked, kind: Kind) -> bool:
    """上周花费多少，有啥建议 is two requests. A diagnosis shows the figure that it explains, so that is one."""
    if not asked.has("amount") or (kind == "diagnosis" and len(asked.metrics) < 2):
        return False
    texts = [clause.text for clause in islice(clauses_of(text), MAX_CLAUSES)]
    clauses = [asking.read(in_order(normalise(each)), asked.catalog, asked.today, CUES) for each in texts]
    figures = [each for each in clauses if each.has("amount") and each.metrics and not each.has(*ASKING)]
    return any(not each.leftover for each in figures) and any(kind_of(each, None) for each in clauses)


def kind_of(asked: Asked, earlier: Discussed | None) -> Kind | None:
    wonders = asked.has("because") or (asked.has("how") and SURPRISE.search(asked.text))
    why = asked.has("why", "checkup") or (wonders and (asked.direction or asked.has("unsold", *SILENCES)))
    if asked.has(*SILENCES):
        # Without a why, 没有展现的计划 asks for a list.
        is_one = asked.points or asked.has("live") or OWN.search(asked.text) or BEFELL.search(asked.text)
        is_listing = asked.dimensions and not is_one
        complains = any(COMPLAINT.search(token.text) for token in of_kind(asked.tokens, *SILENCES))
        is_for_figures = is_listing or asked.metrics or asked.has("amount") or (asked.has("period") and not complains)
        return "delivery" if why or asked.has("advise") or not is_for_figures else None
    if why:
        has_subject = asked.metrics or asked.has("checkup", "unsold", "name", "overview", "quality", "losing", "worsen")
        if earlier and earlier.kind == "delivery" and not has_subject:
            return "delivery"
        return "diagnosis" if has_subject or earlier or (asked.direction and asked.has("period", "account")) else None
    if asked.has("advise"):
        is_aimed = asked.metrics or asked.direction or asked.has("name", "unsold", "quality", "overview", "account")
        is_helpless = all(HELPLESS.fullmatch(token.text) for token in of_kind(asked.tokens, "advise"))
        return "advice" if is_aimed or earlier or not is_helpless else None
    return earlier.kind if earlier and continues(asked, earlier) else None


def continues(asked: Asked, earlier: Discussed) -> bool:
    """那点击量呢 and "and for plan X?" change one thing in the last question."""
    leans = asked.has("again", "instead", "than", "compare") or at(asked.tokens, 0).kind in ("and", "then")
    is_likewise = bool(LIKEWISE.search(asked.text))
    leans = leans or is_likewise
    is_for_figures = asked.has("amount", "overview", "trend", "unsold") or bool(asked.dimensions)
    is_for_figures = is_for_figures or (asked.has("request", *asking.POINTING) and not is_likewise)
    changes = asked.metrics or asked.has("name", "period", "earlier", "account")
    is_whole = asked.metrics and asked.has("period", "name")
    # After advice, "and for more orders?" names another goal.
    is_goal = earlier.kind == "advice" and asked.has("higher", "lower", "better") and not asked.has("than", "period")
    is_change = asked.direction and not is_goal
    return bool(leans and changes and not (is_for_figures or is_whole or is_change or asked.leftover))


def is_plainly_ours(asked: Asked) -> bool:
    """It asks why, or what to do, about a figure of a named thing or of recent days: no table or article would do."""
    periods = [token.value.period for token in of_kind(asked.tokens, "period") if token.value.period]
    is_recent = any(each.start <= asked.today <= each.end + RECENT for each in periods)
    named = {entity.dimension for token in of_kind(asked.tokens, "name") for entity in token.value.exact}
    # An id is for an operator's tool, and more clauses may hold another request.
    has_id = any(char.isdigit() for word in asked.leftover for char in word.text)
    is_alone = not of_kind(asked.tokens[:-1], "stop") and len(of_kind(asked.tokens[:-1], "sep")) < 2
    is_own = Dimension.CAMPAIGN in named or bool(asked.metrics and (is_recent or named))
    # An article would be quoted for a word that it shares with the question.
    is_own = is_own or (has_moved(asked) and all(word.kind == "unknown" for word in asked.leftover))
    return is_own and asked.has("why", "advise") and not asked.has("amount") and is_alone and not has_id


def has_moved(asked: Asked) -> bool:
    """It tells of a change in a figure, and does not suppose one."""
    return bool(asked.metrics and asked.direction and TOLD.search(asked.text) and not SUPPOSED.search(asked.text))


def lacks_one_word(asked: Asked) -> bool:
    """It is clearly about a figure of theirs, so the asker should hear which word was not understood."""
    word = asked.leftover[0]
    is_figure = (asked.metrics and asked.direction) or asked.has(*SILENCES)
    is_word = len(asked.leftover) == 1 and word.kind == "unknown" and not any(map(str.isdigit, word.text))
    is_one_clause = not of_kind(asked.tokens[:-1], "stop", "sep")
    return bool(is_figure and is_word and is_one_clause and asked.has("period", "name"))
