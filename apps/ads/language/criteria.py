"""Settles a query's conditions and its ranking."""

from decimal import Decimal

from django.utils.translation import gettext as _

from apps.ads.language.clause import Clause
from apps.ads.language.draft import Draft
from apps.ads.language.phrases import Amount, Check, Direction, Rank
from apps.ads.language.tokens import MEASURES, Token
from apps.ads.language.unclear import Unclear, not_understood
from apps.ads.query.spec import COMPARED, MAX_ROWS, Aspect, Condition, Operator, Order
from apps.ads.vocabulary import FRACTIONS, LOWER_IS_BETTER, RATIOS, Dimension, Metric

MIRRORED: dict[Operator, Operator] = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "=", "!=": "!="}
# From here up, a bound on a rate that has no % sign is meant in percent: nobody asks for a CTR above 300%.
IN_PERCENT = {Metric.CTR: Decimal("0.2"), Metric.CVR: Decimal("0.5"), Metric.ACOS: Decimal(2)}
SEVERAL = 10


def rising(direction: Direction, metric: Metric) -> bool:
    return direction == "up" if direction in ("up", "down") else (direction == "better") != (metric in LOWER_IS_BETTER)


def set_conditions(draft: Draft, clause: Clause) -> None:
    checks = clause.all("check")
    new = [each for token in checks for each in conditions_of(token, draft)]
    either = [token for token in checks if token.value.aspect != "value" and token.value.direction == "any"]
    either = [token for token in either if token.value.aspect in ("change", "change_rate") and outward(token.value)]
    alternatives = sum(clause.beside(token, -1).kind == "or" for token in checks[1:])
    if ((alternatives or either) and len(new) != alternatives + 1 + len(either)) or (either and len(checks) > 1):
        raise Unclear(_("I can apply conditions that must all hold, or of which one must hold, but not a mix."))
    if clause.has("dim", "which", "count", "only") or any(token.value == "among" for token in clause.all("ref")):
        new += [each for token in clause.all("move") for each in moved(token, clause, draft)]
    if not new:
        return
    if not draft.by and any(each.than == "average" for each in new):
        raise not_understood(checks[0], ())
    adding = clause.has("add", "only", "ref") or clause.tokens[0].kind in ("and", "but")
    redone = {(each.metric, each.aspect) for each in new}
    same = any((each.metric, each.aspect) in redone for each in draft.conditions)
    kept = [each for each in draft.conditions if (adding or same) and (each.metric, each.aspect) not in redone]
    if kept and (draft.any_condition or alternatives or either):
        raise Unclear(_("I can apply conditions that must all hold, or of which one must hold, but not a mix."))
    draft.conditions, draft.any_condition = (*kept, *new), bool(alternatives or either)


def outward(check: Check) -> bool:
    amount = check.amount
    return len(check.bounds) == 1 and check.bounds[0][0] in (">", ">=") and amount is not None and amount.value > 0


def conditions_of(token: Token, draft: Draft) -> list[Condition]:
    check: Check = token.value
    metric = check.metric or (draft.conditions[-1].metric if draft.conditions else next(iter(draft.named), None))
    if not metric and check.aspect == "value":
        message = _("Which figure should be “%(word)s”?") % {"word": token.text}
        raise Unclear(
            message, token, [f"{each.label} {token.text}" for each in (Metric.SPEND, Metric.CLICKS, Metric.ROI)]
        )
    metric, aspect = metric or Metric.SPEND, check.aspect
    if aspect == "change" and check.amount and check.amount.unit == "times":
        aspect = "change_rate"
    if metric in RATIOS and aspect == "per_day":
        aspect = "value"
    if metric in RATIOS and aspect == "share":
        raise no_share(metric)
    bounds: list[tuple[Operator, Decimal | Metric | str]] = [
        (MIRRORED[op] if check.by_merit and metric in LOWER_IS_BETTER else op, bound(than, metric, aspect, token))
        for op, than in check.bounds
    ]
    if aspect in ("change", "change_rate") and check.amount:
        if check.direction == "any" and check.amount.value > 0:
            bounds += [(MIRRORED[op], -than) for op, than in bounds if isinstance(than, Decimal)]
        elif check.direction != "any":
            bounds += [(">", Decimal(0))] * (len(bounds) == 1 and bounds[0][0] in ("<", "<="))
            if not rising(check.direction, metric):
                bounds = [(MIRRORED[op], -than) for op, than in bounds if isinstance(than, Decimal)]
    return [Condition(metric=metric, aspect=aspect, operator=op, than=than) for op, than in bounds]


def bound(than: Amount | Metric | str, metric: Metric, aspect: Aspect, token: Token) -> Decimal | Metric | str:
    if not isinstance(than, Amount):
        return than
    fraction = metric in FRACTIONS or aspect in ("share", "change_rate")
    if (than.percent or than.unit == "times") and not (fraction or metric == Metric.ROI):
        raise not_understood(token, ())
    bare = fraction and than.unit != "times"
    in_percent = bare and abs(than.value) >= (IN_PERCENT[metric] if aspect in ("value", "change") else 1)
    return than.value / 100 if than.percent or in_percent else than.value


def metric_moved(token: Token, clause: Clause, draft: Draft) -> Metric:
    near = sorted(
        clause.all(*MEASURES), key=lambda each: min(abs(each.end - token.start), abs(each.start - token.end) + 1)
    )
    if near and near[0].kind != "quality":
        return Metric(near[0].value if near[0].kind == "metric" else near[0].value[0])
    by_merit = near or token.value.direction in ("better", "worse")
    return next(iter(draft.named), Metric.ROI if by_merit else Metric.SPEND)


def moved(token: Token, clause: Clause, draft: Draft) -> list[Condition]:
    """ "Which plans rose?" """
    if token.value.direction == "any" or any(each.value.aspect != "value" for each in clause.all("rank", "check")):
        return []
    metric = metric_moved(token, clause, draft)
    operator: Operator = ">" if rising(token.value.direction, metric) else "<"
    return [Condition(metric=metric, aspect="change", operator=operator, than=Decimal(0))]


def no_share(metric: Metric) -> Unclear:
    return Unclear(_("%(metric)s is a ratio, so it has no share of a total.") % {"metric": metric.label})


def set_ranking(draft: Draft, clause: Clause) -> None:
    ranks = clause.all("rank")
    if len(ranks) > 1:
        raise Unclear(_("I can rank by one figure at a time."), ranks[-1], [""])
    if ranks:
        rank: Rank = ranks[0].value
        limit = limit_of(rank, clause, draft)
        if rank.onward and not draft.limit:
            raise not_understood(ranks[0], ())
        offset = draft.offset + (draft.limit or 0) if rank.onward else rank.offset
        draft.order, draft.limit, draft.offset = order_of(rank, clause, draft), limit, offset
        if draft.order.aspect in COMPARED and not (rank.count or rank.absolute) and limit == SEVERAL and rank.sense:
            # "Those that fell most" are not filled up with some that rose.
            operator: Operator = ">" if draft.order.descending else "<"
            draft.conditions += (
                Condition(metric=draft.order.metric, aspect="change", operator=operator, than=Decimal(0)),
            )
    if clause.has("reverse") and not (ranks and ranks[0].value.sense):
        order = draft.order or Order(metric=next(iter(draft.named), Metric.SPEND))
        draft.order = order.model_copy(update={"descending": not order.descending})
    if clause.has("all") and not ranks and not clause.has("dim", "group", "overview"):
        draft.limit, draft.offset = None, 0


def order_of(rank: Rank, clause: Clause, draft: Draft) -> Order:
    old = draft.order
    metric = rank.metric or (old.metric if old else default_metric(rank, clause, draft))
    aspect, absolute = rank.aspect, rank.absolute
    if old and aspect == "value" and (not rank.metric or (draft.against and rank.form == "sort" and not rank.sense)):
        aspect, absolute = old.aspect, old.absolute
    if aspect == "change" and clause.has("percent", "rate"):
        aspect = "change_rate"
    if metric in RATIOS and aspect == "share":
        raise no_share(metric)
    if metric in RATIOS and aspect == "per_day":
        aspect = "value"
    if rank.sense in ("best", "worst"):
        descending = (rank.sense == "best") != (metric in LOWER_IS_BETTER)
    elif rank.sense:
        descending = rank.sense in ("high", "dearest")
    else:
        # "Top five" after "the three lowest" asks for more of the same list.
        descending = old.descending if old and not rank.from_end else True
    turned = rank.from_end and (rank.form == "place" or not rank.sense or rank.sense == "best")
    return Order(metric=metric, aspect=aspect, descending=descending != turned, absolute=absolute)


def default_metric(rank: Rank, clause: Clause, draft: Draft) -> Metric:
    """With no metric of its own, "best" is by ROI, a dear keyword has dear clicks, and anything else is by spend."""
    if not clause.metrics and draft.metrics and not clause.has("overview"):
        return draft.metrics[0]
    if rank.sense in ("best", "worst"):
        return Metric.ROI
    if rank.sense in ("dearest", "cheapest"):
        return Metric.CPC if {Dimension.KEYWORD, Dimension.SEARCH_TERM} & set(draft.by) else Metric.SPEND
    if draft.conditions and rank.form != "count":
        return draft.conditions[0].metric if rank.sense or rank.form == "sort" else Metric.SPEND
    return clause.metrics[0] if clause.metrics and (rank.aspect != "value" or rank.form == "count") else Metric.SPEND


def limit_of(rank: Rank, clause: Clause, draft: Draft) -> int | None:
    if rank.count:
        return min(rank.count, MAX_ROWS)
    nouns, asking = clause.all("dim"), clause.all("which")
    # "Which of my campaigns" is one of them.
    plural = any(noun.plural and not (asking and "of" in noun.marks) for noun in nouns)
    several = clause.has("few") or plural or any(t.value == "many" for t in asking)
    # "Biggest spenders", "top movers"
    words = [word for token in clause.all("rank", "overview") for word in token.text.split()]
    several = several or any(word.endswith("ers") and word != "orders" for word in words)
    if rank.form == "sort":
        return None if clause.has("all", "dim", "group") and not clause.has("instead", "again") else draft.limit
    if rank.form == "more" and (draft.chosen and draft.chosen[-1].dimensions == draft.by):
        return None
    if draft.limit and not (nouns or asking):
        return draft.limit
    english_one = any(not noun.chinese for noun in nouns)
    return SEVERAL if several or (rank.form != "most" and not asking and not english_one) else 1
