"""What a question is about, with what it leaves unsaid taken from the answer before it."""

import re
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from apps.ads.language.tokens import of_kind
from apps.ads.language.unclear import AmbiguousName
from apps.ads.language.wording import entity_words
from apps.ads.query.catalog import Catalog
from apps.ads.query.names import Named
from apps.ads.query.spec import Key
from apps.ads.vocabulary import ENTITY_DIMENSIONS, TIME_DIMENSIONS, Dimension, Metric, sums_behind
from apps.advisor.advice.cues import SILENCES
from apps.advisor.advice.intent import Discussed, Intent
from apps.advisor.asking import DIRECTIONS, MEASURING, PRICES, Asked, rose, speaks_of_price
from apps.phrases.period import Period

HEADLINES = (Metric.ROI, Metric.CPA, Metric.CLICKS, Metric.SPEND, Metric.IMPRESSIONS)
MOST_OPTIONS = 6
SO = re.compile(r"[这那]么|\b(?:so|that) (?:high|low|much|many|few|little|bad|expensive)\b")
MOVE_IT = re.compile(
    r"(?:提[高升]|降低?|增加|减少)(?:它|一下|呢)?\W*$|\b(?:improve|raise|increase|lower|reduce) (?:it|that)\b"
)


@dataclass(frozen=True)
class Subject:
    metric: Metric
    entity: Named | None = None
    # None when neither the question nor the one before it gives one.
    period: Period | None = None
    against: Period | None = None
    # What the asker says that it did.
    rose: bool | None = None


class WhichOne(AmbiguousName):
    """`subject` lacks only its entity. None among `choices` is the whole account."""

    def __init__(self, subject: Subject, choices: list[Named | None]) -> None:
        super().__init__(_("I can look into one at a time. Choose it, or ask again with its name."))
        self.subject, self.choices = subject, choices


def subject_of(intent: Intent) -> Subject:
    """Raises `Unclear`."""
    asked, earlier = intent.asked, intent.earlier
    asked.refuse_leftover()
    is_bare = not (asked.metrics or asked.has("name", "checkup", "unsold", *SILENCES))
    is_echo = bool(earlier and echoes(earlier, asked))
    leans = earlier is not None and (intent.is_follow_up or asked.points or is_bare or is_echo)
    last_metric = metric_in(earlier) if earlier and not asked.has("checkup") else None
    metric = metric_named(asked) or last_metric or headline(asked.catalog)
    if intent.kind == "advice" and not asked.metrics and not (earlier and (earlier.kind or aims_at(earlier, asked))):
        metric = headline(asked.catalog)
    if not asked.metrics and speaks_of_price(asked.tokens) and metric not in (*PRICES.values(), Metric.SPEND):
        metric = Metric.CPC
    if intent.kind == "advice":
        # Advice is sized from the latest days, whichever are spoken of.
        asked = replace(asked, tokens=[each for each in asked.tokens if each.kind not in ("period", "earlier")])
    usual, against = span_in(earlier, asked) if earlier and (leans or metric == last_metric) else (None, None)
    period, baseline = asked.periods(usual)
    against = baseline if period or asked.has("earlier") else against
    subject = Subject(metric, None, period or usual, against, claim(asked, metric))
    choices = entities_of(asked, earlier if leans else None, intent.kind == "advice")
    if len(choices) != 1:
        raise WhichOne(subject, choices[:MOST_OPTIONS] or [None])
    return replace(subject, entity=choices[0])


def echoes(earlier: Discussed, asked: Asked) -> bool:
    """After one figure, 为啥花这么多 and "why is spend so high?" wonder at that figure."""
    is_same = asked.metrics == (metric_in(earlier),) and len(earlier.keys) <= 1 and not asked.has("period")
    return is_same and bool(SO.search(asked.text))


def aims_at(earlier: Discussed, asked: Asked) -> bool:
    """After one figure, 怎么降低 and "how can I improve it?" speak of that figure."""
    return len(earlier.query.named_metrics) == 1 and not earlier.query.by and bool(MOVE_IT.search(asked.text))


def headline(catalog: Catalog) -> Metric:
    return next((each for each in HEADLINES if catalog.metrics.issuperset(sums_behind(each))), Metric.ROI)


def metric_named(asked: Asked) -> Metric | None:
    """In "spend rose but orders fell" the complaint comes last, and in "did ROI fall because of CPC?" first."""
    if asked.has("unsold"):
        return Metric.ORDERS
    if silence := next((metric for cue, metric in SILENCES.items() if asked.has(cue)), None):
        return silence
    return asked.metrics[0 if asked.has("because") else -1] if asked.metrics else None


def claim(asked: Asked, metric: Metric) -> bool | None:
    if asked.has("unsold"):
        return False
    if len(asked.metrics) < 2:
        return rose(asked.direction, metric)
    named = of_kind(asked.tokens, *MEASURING)[0 if asked.has("because") else -1]
    after = [token for token in of_kind(asked.tokens, *DIRECTIONS) if token.start >= named.end]
    return rose(DIRECTIONS[after[0].kind], metric) if after else None


def metric_in(earlier: Discussed) -> Metric | None:
    query = earlier.query
    return query.order.metric if query.order else next(iter(query.named_metrics), None)


def rows_meant(earlier: Discussed, asked: Asked) -> tuple[Key, ...]:
    return earlier.keys[asked.place - 1 : asked.place] if asked.place else earlier.keys


def span_in(earlier: Discussed, asked: Asked) -> tuple[Period, Period | None]:
    """After "which day cost most?", it is that day."""
    rows, unit = rows_meant(earlier, asked), earlier.query.time
    if unit and len(rows) == 1 and isinstance(day := rows[0][unit], date):
        span = Period.around(day, "week" if unit == Dimension.WEEK else "month" if unit == Dimension.MONTH else "days")
        return span.model_copy(update={"end": min(span.end, asked.today)}), None
    return earlier.query.period, earlier.against or earlier.query.against


def entities_of(asked: Asked, earlier: Discussed | None, is_lenient: bool) -> list[Named | None]:
    """What may be meant. `is_lenient` takes the whole account after a list, where a diagnosis asks for the row."""
    if named := asked.entities():
        return [*named]
    points_at_row = asked.place is not None or (asked.points and bool(asked.dimensions))
    if asked.has("account") or not earlier:
        return [] if points_at_row else [None]
    by_id, query = asked.catalog.names.by_id, earlier.query
    if earlier.kind and not points_at_row:
        return [by_id.get(earlier.entity_id or -1)]
    found = [by_id[id] for id in ids_in(earlier, asked) if id in by_id]
    found = [each for each in found if not asked.dimensions or each.dimension in asked.dimensions]
    if len(found) == 1 or points_at_row:
        return [*found]
    is_narrowed = query.contains or query.filters or (found and (query.limit or query.conditions))
    if is_narrowed and not is_lenient:
        return [*found[: MOST_OPTIONS - 1], None] if found else []
    return [None]


def ids_in(earlier: Discussed, asked: Asked) -> list[int]:
    """The entities of its rows, or else those that it was narrowed to."""
    keys = rows_meant(earlier, asked) if set(earlier.query.by) - set(TIME_DIMENSIONS) else ()
    if not keys and not asked.place:
        keys = tuple(key for each in earlier.query.filters if not each.exclude for key in each.keys)
    ids = (id for key in keys for dimension, id in key.items() if dimension in ENTITY_DIMENSIONS)
    return [id for id in dict.fromkeys(ids) if isinstance(id, int)]


def words_for(entity: Named | None, catalog: Catalog) -> str:
    return entity_words(entity, catalog.names) if entity else _("the whole account")
