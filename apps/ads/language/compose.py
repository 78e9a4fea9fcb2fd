"""Turns one clause into one query. A follow-up and a new question differ only in the draft that they start from."""

from django.utils.translation import gettext as _

from apps.ads.language.clause import Clause
from apps.ads.language.criteria import metric_moved, no_share, set_conditions, set_ranking
from apps.ads.language.draft import Draft
from apps.ads.language.following import Start
from apps.ads.language.phrases import Direction, Rank
from apps.ads.language.setting import Ask, ChartKind, Setting
from apps.ads.language.unclear import Unclear, not_understood
from apps.ads.language.when import set_period
from apps.ads.language.who import set_names
from apps.ads.query.spec import COMPARED, Order, unique
from apps.ads.vocabulary import DEPTH, ENTITY_DIMENSIONS, RATIOS, TIME_DIMENSIONS, Dimension, Metric


def compose(begun: Start, setting: Setting, name: str) -> Ask:
    draft, clause = begun.draft, begun.clause
    if not (draft.by or clause.dimensions or clause.has("which", "check")) and clause.measured:
        # In 给我两组数 the number counts no rows.
        clause = clause.without(
            *(token for token in clause.all("rank") if token.value == Rank(count=token.value.count, form="count"))
        )
    if clause.has("unfilter"):
        draft.metrics, draft.filters, draft.contains, draft.conditions = draft.named, (), (), ()
    set_dimensions(draft, clause)
    set_names(draft, clause, setting.catalog.names)
    choose_rows(draft, clause, setting)
    set_metrics(draft, clause)
    set_conditions(draft, clause)
    set_ranking(draft, clause)
    set_within(draft, clause)
    set_period(draft, clause, setting.today, begun.following)
    set_aspects(draft, clause)
    chart: ChartKind = next(
        (t.value for t in clause.all("chart") if t.value != "any"), "any" if clause.has("chart") else ""
    )
    label_rows(draft, clause, chart, setting)
    return Ask(name, draft.query(), chart, clause.has("count"), expectation(draft, clause), origin=begun.origin)


def summed(clause: Clause) -> bool:
    """One figure is wanted for all the rows, as in "all keywords together"."""
    if clause.has("group", "each", "which", "count") or clause.selects:
        return False
    if any(token.value != "apart" or clause.has("names", "dim", "ref") for token in clause.all("split")):
        return False
    return clause.has("sum") or (clause.totalled and not (clause.has("ref") and not clause.has("total")))


def set_dimensions(draft: Draft, clause: Clause) -> None:
    said = clause.dimensions
    times = [dimension for dimension in said if dimension in TIME_DIMENSIONS]
    if len(times) > 1:
        raise Unclear(_("I can split by one unit of time at once."), clause.all("dim", "group")[-1], [""])
    if summed(clause):
        draft.over = unique(
            [*draft.over, *(d for d in said or draft.by if DEPTH.get(d, 0) > DEPTH[Dimension.CAMPAIGN])]
        )
        draft.by = ()
        draft.unrank()
        if clause.has("account") and not clause.has("names", "ref"):
            draft.filters, draft.contains, draft.over, draft.conditions = (), (), (), ()
        return
    if not said:
        if clause.has("daily", "average") and draft.time == Dimension.DATE and not clause.selects:
            draft.by = tuple(dimension for dimension in draft.by if dimension != Dimension.DATE)
        return
    if clause.has("group") and clause.totalled and not clause.selects:
        # "The total of all keywords, by day"
        draft.over = tuple(token.value for token in clause.all("dim") if token.value in ENTITY_DIMENSIONS)
        said = tuple(dimension for dimension in said if dimension not in draft.over)
    rows = [each for each in draft.chosen if each.source and each.dimensions == draft.by]
    single = any(token.value == "single" for token in clause.all("ref"))
    several = rows and len(rows[0].keys) != 1 and not single and not clause.has("sum")
    apart = several and (clause.has("split", "each") or not (clause.subjects or clause.selects))
    if clause.has("add") or apart:
        kept = tuple(dimension for dimension in draft.by if not (times and dimension in TIME_DIMENSIONS))
        draft.within = kept if clause.has("rank") else ()
        said = unique([*kept, *said])
    elif set(said) != set(draft.by):
        if bool(times) != bool(draft.time) and not clause.selects and not clause.has("which"):
            draft.unrank()
        draft.within = ()
    draft.by = said


def choose_rows(draft: Draft, clause: Clause, setting: Setting) -> None:
    """A ranking or a condition with no noun is about the names that were listed, or else about campaigns."""
    split = any(token.value != "apart" for token in clause.all("split"))
    if draft.by or not (clause.selects or clause.has("which", "count") or (split and not draft.chosen)):
        return
    listed = [each.dimensions for each in draft.chosen if len(each.keys) > 1]
    listed += [(each.dimension,) for each in draft.contains if not each.exclude]
    if listed:
        draft.by = listed[-1]
    elif draft.chosen and not (split or clause.selects or clause.has("count")):
        # 是什么 asks about the one that is named.
        return
    elif split or clause.has("rank", "which", "count") or not (clause.has("yesno") or draft.chosen):
        draft.by = (usual_rows(draft, setting),)
        for token in clause.all("rank"):
            # "X's rank" asks for a place among rows that the name has just left out.
            if draft.time and token.value.form in ("sort", "place") and not token.value.sense:
                raise not_understood(token, ())


def usual_rows(draft: Draft, setting: Setting) -> Dimension:
    fixed = max((DEPTH.get(dimension, -1) for each in draft.chosen for dimension in each.dimensions), default=-1)
    if fixed >= DEPTH[Dimension.CAMPAIGN]:
        return Dimension.DATE
    held = setting.catalog.dimensions
    return Dimension.CAMPAIGN if Dimension.CAMPAIGN in held or not held else min(held, key=DEPTH.__getitem__)


def set_metrics(draft: Draft, clause: Clause) -> None:
    said = clause.metrics
    if said and clause.has("add") and not clause.has("instead"):
        draft.metrics = unique([*draft.named, *said])
    elif said:
        draft.overview = False
        ranked_only = draft.order and set(draft.metrics) <= {draft.order.metric}
        if draft.order and ranked_only and len(said) == 1 and not clause.selects and not clause.has("share", "percent"):
            # "And clicks?" after a ranking ranks again.
            aspect = "value" if said[0] in RATIOS and draft.order.aspect not in COMPARED else draft.order.aspect
            draft.order = draft.order.model_copy(update={"metric": said[0], "aspect": aspect})
        draft.metrics = said
    elif any(token.value.metric for token in clause.all("rank")) and draft.order:
        draft.metrics = tuple(metric for metric in draft.metrics if metric != draft.order.metric)
    elif clause.has("overview", "quality") and (clause.has("all") or not (draft.named or clause.selects)):
        draft.overview = not (clause.has("quality") and clause.has("move"))
    for token in clause.all("without metric"):
        draft.metrics = tuple(metric for metric in draft.metrics if metric != token.value)
        if draft.overview or token.value in draft.named or not draft.named:
            raise not_understood(token, ())


def set_within(draft: Draft, clause: Clause) -> None:
    """ "The top keyword of each campaign" """
    if len(draft.by) < 2 or not draft.limit:
        draft.within = ()
    elif clause.has("rank") and clause.has("dim"):
        groups = unique(token.value for token in clause.all("group"))
        draft.within = tuple(dimension for dimension in draft.by if dimension in (*groups, *draft.within))
        draft.by = unique([*draft.within, *draft.by])


def set_aspects(draft: Draft, clause: Clause) -> None:
    if not draft.named and not draft.overview:
        moves = [token for token in clause.all("move") if token.value.direction != "any"]
        if moves:
            draft.metrics = (metric_moved(moves[0], clause, draft),)
        elif clause.has("share", "percent", "count", "trend", "chart"):
            draft.metrics = (Metric.SPEND,)
        else:
            draft.overview = True
    if draft.order and draft.order.aspect == "change" and clause.has("percent", "rate"):
        draft.order = draft.order.model_copy(update={"aspect": "change_rate"})
    if not draft.against:
        draft.metrics = draft.named if draft.order and draft.order.aspect in COMPARED else draft.metrics
        draft.conditions = tuple(each for each in draft.conditions if each.aspect not in COMPARED)
        if draft.order and draft.order.aspect in COMPARED:
            draft.order = Order(metric=draft.order.metric)
    aspects = {each.aspect for each in (*draft.conditions, *([draft.order] if draft.order else []))}
    summable = draft.overview or any(metric not in RATIOS for metric in draft.named)
    if clause.has("share") or (clause.has("percent") and summable and not draft.against):
        if not summable and clause.metrics:
            raise no_share(draft.named[0])
        draft.metrics, draft.share = (*draft.metrics, *[Metric.SPEND] * (not summable)), True
    draft.share = "share" in aspects or (draft.share and (summable or clause.has("share")))
    for token in clause.all("average") if summable else ():
        if clause.has("each") or any(
            "each" in each.marks and each.value != Dimension.DATE for each in clause.all("group")
        ):
            message = _("I can average over days, but not over other things.")
            raise Unclear(message, token, ["", _("daily average")])
    draft.per_day = "per_day" in aspects or (summable and (draft.per_day or clause.has("daily", "average")))


def label_rows(draft: Draft, clause: Clause, chart: ChartKind, setting: Setting) -> None:
    """Named entities get a row each, and a share or a chart needs rows to divide among."""
    if not summed(clause) and not (draft.conditions and not draft.by):
        named = [each for each in draft.chosen if not each.source and each.dimensions[0] in ENTITY_DIMENSIONS]
        named.sort(key=lambda each: (len(each.keys) > 1, DEPTH[each.dimensions[0]]))
        alone = not draft.by and chart in ("", "none")
        if named and (alone or (len(named[-1].keys) > 1 and not draft.order and (draft.time or not draft.by))):
            draft.by = unique([*named[-1].dimensions, *draft.by])
    if draft.by or (draft.conditions and clause.has("yesno")):
        return
    if (chart in ("pie", "bar") and not draft.against) or (draft.share and not (draft.filters or draft.contains)):
        draft.by = (usual_rows(draft, setting),)
    elif chart not in ("", "none") and not (draft.against and chart != "line"):
        draft.by = (Dimension.DATE if draft.period.days > 1 else usual_rows(draft, setting),)


def expectation(draft: Draft, clause: Clause) -> Direction | None:
    moves = clause.all("move")
    asked = clause.has("yesno") or any("asked" in token.marks for token in moves)
    return moves[0].value.direction if asked and len(moves) == 1 and draft.against else None
