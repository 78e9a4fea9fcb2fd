"""What a question takes over from the result before it: its rows, its whole query, or only its period."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.utils.translation import gettext as _

from apps.ads.language.clause import Clause
from apps.ads.language.draft import Draft
from apps.ads.language.phrases import Check, Rank
from apps.ads.language.setting import Earlier, Setting
from apps.ads.language.tokens import Token
from apps.ads.language.unclear import Unclear, not_understood
from apps.ads.language.when import UNITS, last_week_of
from apps.ads.language.wording import entity_words
from apps.ads.query.spec import MAX_ROWS, Filter, Query
from apps.ads.vocabulary import ENTITY_DIMENSIONS, TIME_DIMENSIONS, Dimension
from apps.phrases.period import Period

MOST_OPTIONS = 5
# These add up rows that are already there, where 一共 and "in total" may begin a new question.
ADDING_UP = ("加起来", "加一起", "加在一起", "加一块", "合起来", "合在一起", "加总", "combined", "together", "add up")


@dataclass(frozen=True)
class Start:
    draft: Draft
    # Without the phrases that have been used up in pointing.
    clause: Clause
    following: bool = False
    origin: Query | None = None


def start(clause: Clause, setting: Setting, later_part: bool = False) -> Start:
    earlier = setting.earlier
    clause = clause.without(*(token for token in clause.all("ref") if inward(token, clause, earlier)))
    for pointer in clause.all("ref") if earlier else ():
        # "That week" is the period, which is kept anyway, unless weeks were the rows.
        noun = clause.beside(pointer, 1)
        timed = "noun" in pointer.marks and noun.value in TIME_DIMENSIONS
        if timed and earlier and noun.value not in earlier.query.dimensions:
            clause = clause.without(pointer, noun)
    if not earlier:
        places = [each for each in clause.all("rank") if each.value.form == "place" and not each.value.metric]
        for token in clause.all("ref", "amount", "reverse") + places * (not clause.has("dim")):
            if token.kind == "amount":
                raise not_understood(token)
            if token.value != "weak":
                message = _("There is no earlier result that “%(word)s” could refer to.")
                raise Unclear(message % {"word": token.text})
        return Start(Draft(setting.period or last_week_of(setting.today - timedelta(1))), clause)
    clause = with_bare_numbers(clause, earlier)
    if found := pointed(clause, earlier, setting):
        return found
    if not follows(clause, earlier.query, later_part):
        return Start(Draft(setting.period or earlier.query.period), clause)
    recounted = any(token.value.count and not token.value.metric for token in clause.all("rank"))
    if earlier.origin and recounted and not earlier.query.order:
        draft = replace(Draft.of(earlier.origin), period=earlier.query.period, metrics=earlier.query.metrics)
        return Start(draft, clause, following=True)
    return Start(unlabelled(earlier.query), clause, following=True, origin=earlier.origin)


def inward(pointer: Token, clause: Clause, earlier: Earlier | None) -> bool:
    """It points within its own question, as in "the top plans and their ROI"."""
    before = clause.before(pointer)
    if pointer.value == "so many":
        return not (earlier and earlier.query.by == clause.dimensions and f"count:{earlier.size}" in pointer.marks)
    if pointer.value == "rest":
        return any("exclude" in token.marks for token in clause.without(pointer).all("names", "rank", "ref"))
    if "noun" in pointer.marks and clause.has("names", "check") and not earlier:
        return True
    if not (before.subjects or before.included):
        return False
    outward = "of" in pointer.marks or "exclude" in pointer.marks or (pointer.value == "among" and not pointer.chinese)
    # "Which campaigns are they in?"
    asks_where = before.has("which") and not (clause.selects or before.included)
    outward = outward or bool(asks_where and earlier and earlier.query.by)
    return not earlier or not (outward or "noun" in pointer.marks) or before.has("sep", "and")


def with_bare_numbers(clause: Clause, earlier: Earlier) -> Clause:
    """ "Make it 5" is a new count after a ranking, and a new bound after a condition."""
    query, tokens = earlier.query, []
    for token in clause.tokens:
        if token.kind == "amount":
            if clause.has("move") or len(clause.all("amount")) > 1:
                raise not_understood(token)
            counts = token.value.countable and token.value.value <= MAX_ROWS and query.by
            bounded = [each for each in query.conditions if (each.metric,) == clause.metrics]
            if len(query.conditions) == 1 and query.conditions[0].aspect == "value" and not (query.limit and counts):
                token = token.as_("check", Check(((query.conditions[0].operator, token.value),)))
            elif bounded and clause.has("instead"):
                token = token.as_("check", Check(((bounded[0].operator, token.value),), bounded[0].metric))
            elif counts and not clause.measured:
                token = token.as_("rank", Rank(count=int(token.value.value), form="count"))
            else:
                raise not_understood(token)
        tokens.append(token)
    return Clause(tokens)


def follows(clause: Clause, query: Query, later_part: bool) -> bool:
    """A question is complete when it says both what to measure and of what."""
    if not clause.measured and clause.has("overview") and clause.has("account", "all"):
        return False
    if not clause.measured:
        return not (clause.has("rank") and clause.has("dim") and clause.periods and not clause.has("again", "instead"))
    first = clause.tokens[0]
    if clause.has("add") and not (clause.periods or clause.included) and set(clause.dimensions) <= set(query.by):
        return not clause.totalled and not (clause.selects and clause.has("dim"))
    if clause.has("instead") or (clause.has("only") and set(clause.dimensions) <= set(query.by) and not clause.periods):
        return True
    if (
        clause.included
        or clause.has("dim", "account")
        or clause.totalled
        or (clause.subjects and not clause.has("again"))
    ):
        return False
    if not clause.periods and not clause.has("group"):
        return not (clause.has("overview") and clause.has("all"))
    opened = later_part or "then" in first.marks or first.kind == "and"
    return clause.has("again") or (opened and not unlabelled(query).by)


def unlabelled(query: Query) -> Draft:
    """A dimension that only labels the rows of named entities is no split: the next query decides on it afresh."""
    draft = Draft.of(query)
    if not (query.order or query.conditions):
        named = {each.dimensions[0] for each in draft.chosen if not each.source}
        draft.by = tuple(dimension for dimension in draft.by if dimension not in named or dimension in TIME_DIMENSIONS)
    return draft


def pointed(clause: Clause, earlier: Earlier, setting: Setting) -> Start | None:
    """Set when the question means rows of the earlier result."""
    query = earlier.query
    pointer = next(iter(sorted(clause.all("ref"), key=lambda token: token.value == "weak")), None)
    noun = clause.beside(pointer, 1) if pointer and "noun" in pointer.marks else None
    if pointer and noun and noun.value not in query.by:
        return by_noun(clause, pointer, noun, query)
    if not query.by:
        return Start(Draft.of(query), clause, following=True) if pointer and pointer.value != "weak" else None
    place = place_in(clause, earlier)
    if not place and not means_rows(pointer, clause, earlier):
        return None
    if earlier.size == 0:
        raise Unclear(_("The last result has no rows to refer to."))
    if pointer and not place:
        check_number(pointer, noun, earlier, setting)
    span = span_of(place.value) if place else slice(None)
    used = [token for token in (noun, place) if token]
    if place and (label := clause.beside(place, 1)).kind == "dim" and label.value in query.by:
        used.append(label)
    marker = place or pointer or clause.tokens[0]
    rest = Clause([*clause.without(*used).tokens, marker.as_("ref", "rows")])
    dimensions = (noun.value,) if noun else query.by
    if len(dimensions) > 1 and set(dimensions) & set(TIME_DIMENSIONS) and not query.order and not place:
        dimensions = tuple(dimension for dimension in dimensions if dimension in ENTITY_DIMENSIONS)
    leaving = "exclude" in marker.marks or (pointer is not None and pointer.value == "rest")
    rows = rows_of(earlier, dimensions, span, leaving)
    draft = Draft.of(query)
    if leaving:
        if not place:
            draft.unchoose(*dimensions)
            draft.conditions = ()
        if pointer and pointer.value == "rest":
            draft.unrank()
        draft.filters += (rows,)
        return Start(draft, rest, following=True)
    draft.unselect()
    draft.unchoose(*dimensions)
    draft.filters += (rows,)
    draft.by = dimensions
    if (
        rest.compares
        and len(rows.keys) == 1 == len(dimensions)
        and isinstance(day := rows.keys[0][dimensions[0]], date)
    ):
        # That day is compared with the day before it, not with its like in the period before.
        unit = Period.around(day, UNITS[dimensions[0]])
        ends = {"start": max(unit.start, query.period.start), "end": min(unit.end, query.period.end)}
        draft.period, draft.filters, draft.by = unit.model_copy(update=ends), draft.filters[:-1], ()
    if rest.measured:
        draft.metrics, draft.overview, draft.share, draft.per_day = (), False, False, False
        draft.against = draft.against if rest.compares else None
    if rest.periods and not rest.compares:
        draft.against = None
    return Start(draft, rest, following=True, origin=query if query.limit else earlier.origin)


def rows_of(earlier: Earlier, dimensions: tuple[Dimension, ...], span: slice, exclude: bool = False) -> Filter:
    bounds = "" if span == slice(None) else f".{span.start or ''}:{span.stop or ''}"
    keys = earlier.keys[span] if earlier.keys else ()
    return Filter(dimensions=dimensions, keys=keys, exclude=exclude, source=f"{earlier.name}.keys{bounds}")


def span_of(rank: Rank) -> slice:
    first, last = rank.offset, rank.offset + (rank.count or 1)
    return slice(-last, -first or None) if rank.from_end else slice(first, last)


def place_in(clause: Clause, earlier: Earlier) -> Token | None:
    return next((token for token in clause.all("rank") if earlier.query.by and is_place(token, clause, earlier)), None)


def is_place(token: Token, clause: Clause, earlier: Earlier) -> bool:
    """ "The second" and "the first two" are rows already shown, if there are that many."""
    rank: Rank = token.value
    if rank.sense or rank.metric or rank.form not in ("place", "top") or clause.has("instead"):
        return False
    label = clause.beside(token, 1)
    if label.kind == "dim" and label.tight and label.value not in earlier.query.by:
        return False
    if earlier.size is not None and rank.offset + (rank.count or 1) > earlier.size:
        return False
    asks_more = clause.measured or len(clause.all("rank")) > 1 or bool(set(clause.dimensions) - set(earlier.query.by))
    if rank.form == "place" or rank.shown or "exclude" in token.marks:
        return True
    return bool(rank.count) and not rank.from_end and (clause.has("ref", "sum") or (asks_more and not clause.periods))


def means_rows(pointer: Token | None, clause: Clause, earlier: Earlier) -> bool:
    query = earlier.query
    if pointer and pointer.value != "weak":
        return True
    if pointer and earlier.size == 1 and (clause.measured or clause.dimensions or clause.periods or clause.compares):
        return not clause.has("instead", "again", "names") or pointer.chinese
    if clause.included or clause.periods or not (query.limit or query.conditions):
        return False
    if any(token.text in ADDING_UP for token in clause.all("sum")) or (clause.has("sum") and not clause.measured):
        return not clause.has("dim")
    if clause.has("which") and clause.selects and not clause.dimensions:
        # "Which has the best ROI?" chooses among a list just shown.
        return earlier.size != 1 and clause.measured
    over_time = clause.dimensions and not clause.subjects and not query.time and not clause.selects
    return bool(over_time and not clause.measured)


def check_number(pointer: Token, noun: Token | None, earlier: Earlier, setting: Setting) -> None:
    counts = [int(mark.removeprefix("count:")) for mark in pointer.marks if mark.startswith("count:")]
    if earlier.keys is None or pointer.value not in ("it", "those"):
        return
    dimensions = (noun.value,) if noun else earlier.query.by
    distinct = list(dict.fromkeys(tuple(key[dimension] for dimension in dimensions) for key in earlier.keys))
    if (1 if pointer.value == "it" else counts[0] if counts else len(distinct)) == len(distinct):
        return
    names = setting.catalog.names
    options = [
        value.isoformat() if isinstance(value, date) else entity_words(names.by_id[value], names)
        for value, *_others in distinct[:MOST_OPTIONS]
        if isinstance(value, date) or value in names.by_id
    ]
    words = replace(pointer, end=noun.end) if noun else pointer
    raise Unclear(
        _("The last result has %(count)d rows. Which do you mean?") % {"count": len(distinct)}, words, options
    )


def by_noun(clause: Clause, pointer: Token, noun: Token, query: Query) -> Start:
    """ "That plan" after a question within one plan."""
    rest = clause.without(pointer, noun)
    chosen = tuple(each for each in query.filters if not each.exclude and noun.value in each.dimensions)
    contained = tuple(each for each in query.contains if each.dimension == noun.value)
    if not (chosen or contained):
        raise Unclear(
            _("There is no earlier result that “%(word)s” could refer to.") % {"word": pointer.text + noun.text}
        )
    draft = Draft(
        query.period, metrics=() if rest.measured else query.named_metrics, filters=chosen, contains=contained
    )
    draft.by = (noun.value,) if contained or len(chosen[0].keys) > 1 else ()
    return Start(draft, Clause([*rest.tokens, pointer.as_("ref", "rows")]), following=True)
