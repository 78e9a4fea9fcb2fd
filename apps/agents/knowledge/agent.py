"""From a question to cited passages."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.agents.envelope import Reply, Request, ask_back, success
from apps.agents.knowledge.quotes import link_to, quote_of
from apps.cards.blocks import Block, Items, Links, Text
from apps.knowledge.candidates import Candidate, Explained
from apps.knowledge.glossary.lookup import terms_in
from apps.knowledge.models import Source, asked_as
from apps.knowledge.retrieval import has_exact
from apps.knowledge.tools import READ_TOOL, SEARCH_TOOL, Reading, Searched, scenario_for
from apps.knowledge.verdicts import language
from apps.tools import plans
from apps.tools.tool import Context
from apps.traces.recorder import Steps

NEAREST, HEADINGS_SHOWN = 3, 12
# So little more than a term, as in "what is X?", that its definition answers.
AROUND_A_TERM = 14  # letters
TEXT = {"type": "string"}
ANSWER_SCHEMA = {
    "type": "object",
    "properties": {
        "citations": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {"document_key": TEXT, "title": TEXT, "text": TEXT, "url": TEXT},
                "required": ["document_key", "text"],
            },
        }
    },
    "required": ["citations"],
}


def answer(request: Request) -> Steps[Reply]:
    member, question = request.context.member, request.raw_input
    searchable = searchable_by(request.context)
    # An answer that an operator added for these very words is given whatever they look like.
    worth_it = searchable.exists() and (not request.claimed or has_exact(question, searchable))
    if not worth_it and not terms_in(question, member, request.context.loaded):
        return ask_back(_("I found nothing on that in the knowledge base."), [], claimed=False)
    found = yield from search(request)
    # An abbreviation may be defined in both languages.
    in_order = sorted(found.glossary, key=lambda term: is_chinese(term.definition) == is_chinese(question))
    defined = list({term.said: term for term in in_order if term.definition}.values())
    quoted = asked_as(" ".join(hit.text for hit in found.cited))
    unsaid = [term for term in defined if asked_as(term.definition) not in quoted]
    notes: list[Block] = [Text(text=definition(term), tone="note") for term in unsaid]
    if found.keyword_only:
        notes.append(Text(text=_("No embedding model is running, so this search was by keyword only."), tone="note"))
    # A request for figures is not answered by a document that happens to name the same thing.
    cited = [hit for hit in found.cited if not request.claimed or "exact" in hit.recalled_by]
    if cited:
        blocks = quotes_of(found, cited)
        if asked_as(cited[0].title) == asked_as(question) and READ_TOOL not in request.context.settings.tools.excluded:
            blocks[1:1] = yield from overview(request, cited[0])
        return cited_answer([*blocks, *notes], cited)
    around = len(asked_as(question)) - sum(len(asked_as(term.said)) for term in defined)
    if defined and around <= AROUND_A_TERM and not request.claimed:
        return cited_answer([Text(text=definition(term)) for term in defined], [])
    nearest = list({hit.document_id: hit for hit in reversed(found.hits)}.values())
    nearest = sorted(nearest, key=lambda hit: -hit.score)[:NEAREST]
    if not nearest:
        return ask_back(_("I found nothing on that in the knowledge base."), [], *notes, claimed=False)
    text = _("I do not know: nothing in the knowledge base answers that well enough. These documents are the nearest.")
    return ask_back(text, [], Links(items=[link_to(hit) for hit in nearest]), *notes)


def searchable_by(context: Context, scenario_id: UUID | None = None) -> QuerySet[Source]:
    sources = Source.visible_to(context.member).filter(scenarios__in=scenario_for(context, scenario_id))
    return sources.none() if SEARCH_TOOL in context.settings.tools.excluded else sources


def search(request: Request, scenario_id: UUID | None = None) -> Steps[Searched]:
    chosen = {"scenario_id": str(scenario_id)} if scenario_id else {}
    return Searched.model_validate((yield from call(request, SEARCH_TOOL, query=request.raw_input, **chosen)))


def quotes_of(found: Searched, cited: list[Candidate]) -> list[Block]:
    return [quote_of(hit, found.sentences[hit.passage_id]) for hit in cited]


def passages_of(found: Searched) -> JsonValue:
    """What a model is given of a search."""
    passages: list[JsonValue] = [
        {"title": hit.title, "heading": hit.question or hit.heading, "text": hit.text} for hit in found.cited
    ]
    return {"passages": passages, "terms": {term.said: term.definition for term in found.glossary if term.definition}}


def citation_of(hit: Candidate) -> JsonValue:
    return {"document_key": hit.document_key, "title": hit.title, "text": hit.text, "url": link_to(hit).url}


def call(request: Request, tool: str, **arguments: JsonValue) -> Steps[JsonValue]:
    known: dict[str, JsonValue] = {}
    step = plans.Call(id=tool, tool=tool, arguments=arguments)
    yield from plans.run([step], known, request.caller(), request.recorder)
    return known[tool]


def overview(request: Request, hit: Candidate) -> Steps[list[Block]]:
    """Someone who asks for a document by its title is shown what else it covers, which needs no full text."""
    output = yield from call(request, READ_TOOL, document_id=str(hit.document_id), tier="outline")
    headings = [text for _level, text in Reading.model_validate(output).outline or () if text != hit.title]
    return [Items(title=_("In this document"), items=headings[:HEADINGS_SHOWN])] if headings else []


def is_chinese(text: str) -> bool:
    return language(text) == "zh"


def definition(term: Explained) -> str:
    name = term.name if asked_as(term.said) == asked_as(term.name) else f"{term.said} ({term.name})"
    return _("%(term)s: %(definition)s") % {"term": name, "definition": term.definition}


def cited_answer(blocks: list[Block], cited: list[Candidate]) -> Reply:
    return success("answer", {"citations": [citation_of(hit) for hit in cited]}, ANSWER_SCHEMA, blocks)
