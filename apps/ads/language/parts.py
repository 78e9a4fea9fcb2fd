"""Divides a request into its parts, and a part into the choice of rows and the question about them."""

from datetime import date
from itertools import pairwise

from apps.ads.language.clause import Clause
from apps.ads.language.tokens import MEASURES, Token, at, joined, of_kind
from apps.ads.language.unclear import not_understood
from apps.ads.language.when import common_unit, period_of

JOINTS = ("and", "sep", "stop", "add")


def parts_of(tokens: list[Token], today: date) -> list[Clause]:
    segments: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind in JOINTS and any(each.kind not in JOINTS for each in segments[-1]):
            segments.append([])
        segments[-1].append(token)
    parts = [segments[0]]
    for segment, following in pairwise([*segments[1:], []]):
        # A segment that only sets the scene, such as a period before a comma, belongs to what follows it.
        ahead = Clause(segment)
        if ahead.periods and not ahead.measured and at(following, 0).kind == "sep":
            ahead = Clause(segment + following)
        if collide(Clause(parts[-1]), ahead):
            parts.append([token for token in segment if token.kind not in JOINTS or token is not segment[0]])
        else:
            parts[-1] = parts[-1] + segment
    clauses = [Clause(part) for part in parts]
    clauses = [completed(clause, clauses[index + 1 :]) for index, clause in enumerate(clauses)]
    return [each for clause in clauses for each in by_period(clause, today)]


def collide(first: Clause, second: Clause) -> bool:
    """Whether the two cannot be one query."""
    opening = first.tokens[0]
    framing = "of" in opening.marks and not (opening.kind == "period" and first.beside(opening, 1).kind == "sep")
    if framing and first.has("dim") and first.selects and second.tokens[0].kind == "sep":
        # "Within the plan that spent most, which…" is one question.
        return False
    if first.has("rank") and second.has("rank"):
        return not any("inside" in token.marks or "of" in token.marks for token in second.all("rank"))
    pointing = [token for token in second.all("ref") if "of" not in token.marks or first.selects]
    if pointing and first.selects and first.dimensions:
        asks_more = (
            second.selects or second.periods or second.has("sum") or set(second.dimensions) - set(first.dimensions)
        )
        return bool(asks_more) and (first.has("rank") or not second.selects or bool(second.dimensions))
    if not first.measured:
        return False
    words = [token for token in second.tokens if token.kind not in JOINTS]
    if not second.measured:
        return bool(first.periods and second.periods and second.has("rank", "again") and not second.compares)
    if first.periods and second.periods:
        return not (second.compares and not first.compares and len(second.all("period", "earlier")) == 1)
    if first.has("account") and not first.included and second.included:
        return True
    if first.included and second.included:
        return not (first.has("compare") or second.has("compare", "move"))
    if first.tokens[-1].kind in MEASURES and words[0].kind in MEASURES and second.tokens[0].kind != "stop":
        return (
            first.totalled and not second.totalled and second.has("group") and words[0].value == first.tokens[-1].value
        )
    if first.dimensions and second.dimensions:
        return set(first.dimensions).isdisjoint(second.dimensions) and not any("inside" in t.marks for t in words)
    if first.dimensions:
        return bool(
            second.has("account")
            or (second.totalled and second.tokens[0].kind != "sep")
            or (second.periods and second.tokens[0].kind == "stop")
        )
    whole = first.totalled or bool(first.periods) or second.tokens[0].kind == "stop"
    return whole and bool(second.dimensions) and not first.selects


def completed(clause: Clause, later: list[Clause]) -> Clause:
    """In "the highest and lowest plans last week" the first part borrows the noun and the period."""
    if not later:
        return clause
    borrowed = []
    if clause.has("rank") and not clause.dimensions and not clause.has("ref", "names"):
        borrowed += later[0].all("dim", "names")
        if not clause.measured:
            borrowed += [
                token.as_("metric", token.value.metric) for token in later[0].all("rank") if token.value.metric
            ]
            rank = clause.all("rank")[0]
            wanted = later[0].all("rank")
            if wanted and wanted[0].value.metric:
                merged = rank.as_("rank", type(rank.value)(**vars(rank.value) | {"metric": wanted[0].value.metric}))
                clause = Clause(merged if token is rank else token for token in clause.tokens)
    if not clause.all("period") and not later[0].has("ref"):
        borrowed += later[0].periods[:1]
    return Clause([*clause.tokens, *borrowed])


def by_period(clause: Clause, today: date) -> list[Clause]:
    """Periods that cannot be the rows of one table are asked one after the other."""
    periods = clause.periods
    if len(periods) < 2 or clause.compares or dependency(clause):
        return [clause]
    first, rest = clause.before(periods[1]), Clause(clause.tokens[clause.tokens.index(periods[1]) :])
    if first.measured and rest.measured:
        # Dictation has no commas: each period begins a question of its own.
        return [first, *by_period(rest, today)]
    for token in periods[1:]:
        # Two dates with "to" or nothing between them are a range that the date rules could not read.
        if clause.beside(token, -1).kind == "to" or ("from" in periods[0].marks and not clause.has("and")):
            raise not_understood(joined("period", None, *periods), ())
    unit = common_unit([period_of(token, today) for token in periods])
    if unit and set(clause.dimensions) <= {unit}:
        return [clause]
    return [clause.without(*(other for other in periods if other is not token)) for token in periods]


def dependency(clause: Clause) -> tuple[Clause, Clause] | None:
    """The phrase that chooses rows, and the rest, when the rest is a further question about those rows."""
    if not clause.selects:
        return None
    tokens = clause.tokens
    for rank in clause.all("rank"):
        if "exclude" in rank.marks:
            own = of_kind([clause.beside(rank, 1)], "dim")
            nouns, outer = own or clause.all("dim", "group")[:1], clause.without(rank, *own)
            return Clause([rank, *(noun.as_("dim", noun.value) for noun in nouns)]), outer
    for index in range(len(tokens) - 1, 0, -1):
        token = tokens[index]
        if "of" in token.marks and not token.chinese and token.kind in ("rank", "dim", "period"):
            inner, outer = Clause(tokens[index:]), Clause(tokens[:index])
            tail = [each for each in inner.all("group", "sum", "chart") if each.start > token.start]
            inner, outer = inner.without(*tail), Clause([*outer.tokens, *tail])
            if token.kind == "period" and at(tokens, index + 1).kind != "de" and not outer.periods:
                continue
            if len(inner.periods) == 2 and not inner.compares:
                inner, outer = inner.without(inner.periods[1]), Clause([*outer.tokens, inner.periods[1]])
            if inner.has("dim") and inner.selects and depends(inner, outer, narrowing=True):
                return inner, outer
    end = end_of_choice(clause)
    if end:
        inner, outer = Clause(tokens[:end]), Clause(tokens[end:])
        narrowing = any("inside" in token.marks for token in outer.tokens) or outer.has("ref", "which")
        if inner.selects and depends(inner, outer, narrowing or "of" in tokens[0].marks):
            return inner, outer.without(*outer.all("ref"))
    return None


def end_of_choice(clause: Clause) -> int | None:
    """Where the first noun ends, with the ranking or conditions on either side of it."""
    tokens = clause.tokens
    end = next((index for index, token in enumerate(tokens) if token.kind == "dim"), None)
    if end is None:
        return None
    chosen, place = Clause(tokens[:end]).selects, end + 1
    end += 1
    while (token := at(tokens, place)).kind in ("has", "check", "rank", "period", "and", "but", "metric"):
        if (token.chinese and (chosen or "inside" in token.marks)) or (
            token.kind == "rank" and Clause(tokens[:place]).has("rank")
        ):
            break
        place += 1
        if (
            token.kind in ("check", "rank")
            or "ranked" in token.marks
            or (token.kind == "period" and not Clause(tokens[: place - 1]).periods)
        ):
            end = place
    return end


def depends(inner: Clause, outer: Clause, narrowing: bool) -> bool:
    nouns = {token.value for token in inner.all("dim")}
    ranks = inner.all("rank")
    limited = bool(ranks) and ranks[0].value.form != "sort"
    # "The top keyword in each campaign" is one ranking, within campaigns.
    within = [token for token in outer.all("group") if ranks and ("each" in token.marks) and not outer.measured]
    others = {token.value for token in outer.all("dim", "group") if token not in within} - nouns
    return bool(
        others
        or (outer.has("sum") and not outer.has("count"))
        or (limited and outer.has("rank"))
        or (limited and narrowing and outer.has("check"))
        or (inner.periods and outer.periods and not (inner.compares or outer.compares))
    )
