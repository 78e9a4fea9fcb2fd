"""From a title, a part of the account and a period to suggestions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from django.utils.translation import gettext as _

from apps.ads.query.catalog import Catalog
from apps.ads.query.names import Named
from apps.ads.query.spec import Filter
from apps.ads.vocabulary import Dimension
from apps.advisor.keywords import adding, excluding, history, notes
from apps.advisor.keywords.history import Word, Words
from apps.advisor.keywords.judging import Judge, bid_changes
from apps.advisor.keywords.matching import Texts, key_of
from apps.advisor.keywords.suggestions import KINDS, Kind, Suggested, Suggestion
from apps.advisor.keywords.titles import Title, read_title
from apps.advisor.keywords.valuing import yardstick_for
from apps.phrases.period import Period

MAX_LISTED = 200  # of each kind
PRODUCTS = 8


@dataclass(frozen=True)
class Subject:
    """What the suggestions are for. With neither part, it is the whole account."""

    title: str = ""
    entities: Sequence[Named] = ()

    def filters(self, products: bool = True) -> list[Filter]:
        dimensions = {each.dimension for each in self.entities} - (set() if products else {Dimension.PRODUCT})
        return [
            Filter(dimensions=(kind,), keys=tuple({kind: each.id} for each in self.entities if each.dimension == kind))
            for kind in sorted(dimensions)
        ]

    @property
    def products(self) -> list[str]:
        return [each.name for each in self.entities if each.dimension == Dimension.PRODUCT]


@dataclass(frozen=True)
class Weighed:
    """One dimension's words: all of the account's, which set the yardstick, and those of the subject."""

    every: Words
    own: list[Word]
    judge: Judge | None


def suggest(
    catalog: Catalog, subject: Subject, period: Period, target_roi: float | None, kinds: Sequence[Kind] = KINDS
) -> Suggested:
    titles = titles_of(catalog, subject, period)
    keywords, terms = (weigh(catalog, each, subject, titles, period, target_roi) for each in history.WORDS)
    # Exclusions are found even when they are not asked for, since they overrule the other kinds.
    rows = exclusions(catalog, keywords, terms, titles) if set(kinds) != {"raise"} else []
    if "add" in kinds:
        rows += additions(catalog, keywords, terms, titles)
    if keywords.judge and {"raise", "lower"}.intersection(kinds):
        rows += bid_changes(keywords.judge, keywords.own)
    rows = [row for row in consistent(rows) if row.kind in kinds]
    judge = keywords.judge or terms.judge
    gaps = list(notes.gaps_in(keywords.every, terms.every, judge)) if catalog.holdings else []
    if subject.title and not titles[""].heads:
        gaps.insert(0, _("I found no product's name in the title. Say what it is, as in “wool cardigan”."))
    return Suggested(
        title=subject.title,
        names=[each.name for each in subject.entities],
        products=subject.products,
        period=period if keywords.every.count or terms.every.count else None,
        currency=catalog.currency,
        kinds=list(kinds),
        rows=[row for kind in kinds for row in [each for each in rows if each.kind == kind][:MAX_LISTED]],
        found=Counter(row.kind for row in rows),
        keywords=len(keywords.own),
        search_terms=len(terms.own),
        basis=list(notes.basis_of(judge)) if judge and any(row.bid for row in rows) else [],
        gaps=gaps,
    )


def titles_of(catalog: Catalog, subject: Subject, period: Period) -> dict[str, Title]:
    if subject.title:
        return {"": read_title(subject.title)}
    if subject.products:
        return {name: read_title(name) for name in subject.products}
    # Nobody asked about these, so each gives only its likeliest phrase.
    titles = {name: read_title(name) for name in history.leading_products(catalog, period, subject.filters(), PRODUCTS)}
    return {name: replace(title, phrases=title.phrases[:1]) for name, title in titles.items()}


def weigh(
    catalog: Catalog,
    dimension: Dimension,
    subject: Subject,
    titles: dict[str, Title],
    period: Period,
    target_roi: float | None,
) -> Weighed:
    every = history.read_words(catalog, dimension, period)
    if not every.count:
        return Weighed(every, [], None)
    by_product = bool(history.holdings_of(catalog, dimension, Dimension.PRODUCT))
    filters = subject.filters(products=by_product)
    own = history.read_words(catalog, dimension, period, filters).listed if filters else every.listed
    if subject.title or (subject.products and not by_product):
        texts = Texts(word.text for word in own)
        own = [own[place] for place in sorted({place for title in titles.values() for place in texts.about(title)})]
    yardstick = yardstick_for(every, history.account_sums(catalog, period, every), target_roi)
    return Weighed(every, own, Judge(every, yardstick, catalog.currency) if yardstick else None)


def additions(catalog: Catalog, keywords: Weighed, terms: Weighed, titles: dict[str, Title]) -> list[Suggestion]:
    proven = adding.from_search_terms(terms.judge, terms.own, catalog.names) if terms.judge else []
    # Search terms show what a phrase itself brings, and a keyword what everything that it matched did.
    leading = terms if terms.judge else keywords
    # A long list of proven terms must not push the titles' phrases off the end.
    half = MAX_LISTED // 2
    return [*proven[:half], *adding.from_titles(titles, leading.judge, leading.own, catalog.names), *proven[half:]]


def exclusions(catalog: Catalog, keywords: Weighed, terms: Weighed, titles: dict[str, Title]) -> list[Suggestion]:
    # Reading every report's sales is the dearest step, and often nothing needs it.
    @cache
    def protected() -> Texts:
        return Texts([*history.ever_sold(catalog), *(head for title in titles.values() for head in title.heads)])

    def is_safe(word: str) -> bool:
        return not protected().holding(word)

    found = excluding.wasteful(keywords.judge, keywords.own, "keyword", is_safe) if keywords.judge else []
    if terms.judge:
        found += excluding.shared(terms.judge, terms.own, is_safe)
        found += excluding.wasteful(terms.judge, terms.own, "search_term", is_safe)
    return sorted(found, key=lambda row: -(row.spend or 0))


def consistent(rows: list[Suggestion]) -> list[Suggestion]:
    """No word is listed twice for one place, and none that is to be excluded is also to be added or bid on."""
    excluded = [row for row in rows if row.kind == "exclude"]
    added = [row for row in rows if row.kind == "add"]
    texts = Texts(row.word for row in added)
    blocked = {key_of(added[place].word) for row in excluded for place in texts.holding(row.word)}
    kept: dict[tuple[str, ...], Suggestion] = {}
    for row in rows:
        if row.kind != "add":
            kept.setdefault((row.word, row.campaign, row.ad_group), row)
        elif key_of(row.word) not in blocked:
            kept.setdefault((key_of(row.word),), row)
    return list(kept.values())
