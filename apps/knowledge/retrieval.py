"""Finds passages by vector, keyword, tag and exact wording."""

import re
from collections.abc import Sequence

from django.db.models import QuerySet

from apps.accounts.models import Member
from apps.core.arrays import holding_any
from apps.core.memo import Memo
from apps.core.text import fold
from apps.knowledge.candidates import Candidate, Explained, QueryTerm, Recall, Retrieval, Retrieved
from apps.knowledge.glossary.lookup import terms_in
from apps.knowledge.models import Document, Passage, Scenario, Source, asked_as
from apps.knowledge.verdicts import judge
from apps.search import index

MOST_HITS = 50
MAX_QUERY = 1000
EXACT_BONUS, TAG_BONUS = 2.0, 0.1
MOST_TAGGED, LONGEST_TAG = 20, 8  # documents; words or Chinese characters
WORDS = re.compile(r"[a-z0-9]+|\S")


def sources_of(scenario: Scenario | None, member: Member) -> list[Source]:
    """The default scenario's, when none is given."""
    chosen = {"scenarios": scenario} if scenario else {"scenarios__is_default": True}
    return list(Source.visible_to(member).filter(**chosen).select_related("collection__embedder"))


def retrieve(
    member: Member, query: str, sources: Sequence[Source], settings: Retrieval, limit: int, memo: Memo = None
) -> Retrieved:
    """`sources` are already known to be the member's to see."""
    if not sources:
        return Retrieved(hits=[], settings=settings)
    collections = [source.collection for source in sources]
    meanings = terms_in(query, member, memo)
    live = Passage.objects.filter(collection__in=collections, offline=False, document__offline=False)
    wording = asked_as(query) if "exact" in settings.recall else ""
    exact = dict(live.filter(asked_as=wording).values_list("id", "document")[:MOST_TAGGED]) if wording else {}
    phrases = phrases_in(query) if "tag" in settings.recall else set()
    tagged = holding_any(Document.objects.filter(source__in=sources, offline=False), "tags", phrases)
    favoured = {*exact.values(), *tagged.order_by("id").values_list("id", flat=True)[:MOST_TAGGED]}
    found = index.search(
        collections,
        query,
        # Only a bonus changes the index's order.
        MOST_HITS if favoured else limit,
        also=[word for each in meanings for word in (each.name, *each.aliases) if fold(word) != fold(each.said)],
        vectors="vector" in settings.recall,
        keywords="keyword" in settings.recall,
        keyword_weight=settings.keyword_weight,
        groups=favoured,
        memo=memo,
    )
    hits = {hit.key: hit for hit in found.hits}
    of_document = ("document__key", "document__title", "document__tags", "document__source_id")
    shown = ("heading", "question", "text", "written_from", *of_document)
    passages = live.filter(id__in=[*hits, *exact]).select_related("document").only(*shown).in_bulk()
    candidates = [
        candidate(passages[key], hits.get(key), key in exact, not phrases.isdisjoint(passages[key].document.tags))
        for key in dict.fromkeys([*hits, *exact])
        if key in passages
    ]
    candidates.sort(key=lambda each: -each.score)
    terms = [QueryTerm(text=term.text, idf=term.idf, seen=term.seen) for term in found.terms]
    judge(candidates, settings, query, terms)
    return Retrieved(
        hits=candidates[:limit],
        terms=terms,
        glossary=[
            Explained(name=each.name, said=each.said, aliases=list(each.aliases), definition=each.definition)
            for each in meanings
        ],
        settings=settings,
        keyword_only=found.keyword_only,
    )


def has_exact(query: str, sources: QuerySet[Source]) -> bool:
    wording = asked_as(query)
    return (
        bool(wording) and Passage.objects.filter(asked_as=wording, collection__in=sources.values("collection")).exists()
    )


def phrases_in(query: str) -> set[str]:
    """Every run of the query that could be a tag."""
    text = fold(query)[:200]
    words = list(WORDS.finditer(text))
    return {text[first.start() : last.end()] for at, first in enumerate(words) for last in words[at : at + LONGEST_TAG]}


def candidate(passage: Passage, hit: index.Hit | None, exact: bool, tagged: bool) -> Candidate:
    document, bonus = passage.document, EXACT_BONUS * exact + TAG_BONUS * tagged
    ways: dict[Recall, object] = {
        "vector": hit and hit.by_vector,
        "keyword": hit and hit.by_keyword,
        "tag": tagged,
        "exact": exact,
    }
    return Candidate(
        passage_id=passage.id,
        document_id=document.id,
        document_key=document.key,
        source_id=document.source_id,
        title=document.title,
        heading=passage.heading,
        question=passage.question,
        text=passage.text,
        written_from=passage.written_from,
        score=(hit.score if hit else 0) + bonus,
        cosine=hit.cosine if hit else None,
        coverage=hit.coverage if hit else 0,
        bonus=bonus,
        recalled_by=[way for way, used in ways.items() if used],
        matched=list(hit.matched) if hit else [],
    )
