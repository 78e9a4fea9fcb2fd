from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.ads.language.dialogue import options_for
from apps.ads.language.lexicon import entries, is_sign
from apps.ads.language.reading import read
from apps.ads.language.unclear import Unclear
from apps.ads.language.wording import query_words
from apps.ads.query.spec import Condition, Contains, Filter, Order, Query
from apps.ads.vocabulary import FRACTIONS, SUMS, TIME_DIMENSIONS, Dimension, Metric
from apps.phrases.period import Period
from apps.phrases.spelling import squeeze
from tests.ads.language.shop import ENTITIES, NAMES, SETTING, TODAY, after, asked

METRICS = st.sampled_from(list(Metric))


@st.composite
def periods(draw, before=TODAY):
    end = before - timedelta(draw(st.integers(1, 400)))
    return Period(start=end - timedelta(draw(st.integers(0, 90))), end=end)


@st.composite
def conditions(draw, metric):
    than = Decimal(draw(st.integers(1, 99999))) / (100000 if metric in FRACTIONS else 10)
    return Condition(metric=metric, operator=draw(st.sampled_from([">", ">=", "<", "<="])), than=than)


@st.composite
def queries(draw):
    parts = {"period": draw(periods()), "metrics": tuple(draw(st.lists(METRICS, min_size=1, max_size=3, unique=True)))}
    by = draw(st.none() | st.sampled_from([*ENTITIES, *TIME_DIMENSIONS]))
    if draw(st.booleans()):
        parts["against"] = draw(periods(parts["period"].start))
    if draw(st.booleans()):
        dimension = draw(st.sampled_from([each for each in ENTITIES if each != by]))
        ids = [entity.id for entity in NAMES.entities if entity.dimension == dimension]
        chosen = draw(st.lists(st.sampled_from(ids), min_size=1, max_size=2, unique=True))
        exclude = draw(st.booleans())
        # Several names over time would get a row each.
        keys = tuple({dimension: id} for id in chosen[: 2 if exclude or by not in TIME_DIMENSIONS else 1])
        parts["filters"] = (Filter(dimensions=(dimension,), keys=keys, exclude=exclude),)
    if not by:
        return Query(**parts)
    if by == Dimension.KEYWORD and draw(st.booleans()):
        parts["contains"] = (Contains(dimension=by, text="帐篷"),)
    tested = draw(st.lists(METRICS, max_size=2, unique=True))
    parts["conditions"] = tuple(draw(conditions(metric)) for metric in tested)
    parts["any_condition"] = len(tested) > 1 and draw(st.booleans())
    if draw(st.booleans()):
        aspect = draw(st.sampled_from(["value", "change", "change_rate"])) if "against" in parts else "value"
        parts["order"] = Order(metric=draw(METRICS), aspect=aspect, descending=draw(st.booleans()))
        parts["limit"] = draw(st.none() | st.integers(1, 50))
        parts["offset"] = draw(st.integers(0, 3)) if parts["limit"] else 0
    parts["share"] = set(parts["metrics"]) <= set(SUMS) and draw(st.booleans())
    return Query(by=(by,), **parts)


def meaning(query):
    """A period's calendar unit, and where a metric is named, change no row."""
    spans = [period and (period.start, period.end) for period in (query.period, query.against)]
    return spans, set(query.named_metrics), query.model_dump(exclude={"period", "against", "metrics"})


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@settings(max_examples=300)
@given(query=queries())
def test_a_query_in_words_reads_back_as_itself(language, query):
    with translation.override(language):
        words = query_words(query, NAMES)
        assert [meaning(ask.query) for ask in read(words, SETTING)] == [meaning(query)], words


def one_word_of_each_meaning():
    found = {(meaning, word.isascii()): word for word, meaning in entries()}
    return sorted(found.values())


PIECES = st.sampled_from(
    [
        *one_word_of_each_meaning(),
        *(name for names in ENTITIES.values() for name in names[:2]),
        *["上周", "昨天", "8月", "last week", "1900-01-01", "近99999天", "0", "1", "3", "三个", "20%", "1e9", "9" * 30],
        *[
            "，",
            "。",
            "的",
            "里",
            " of ",
            "「",
            "」",
            "「」",
            "-",
            "帐篷",
            "花费",
            "计划",
            "最高",
            "spend",
            "top",
            "plans",
        ]
        * 4,
    ]
)
EARLIER = [
    SETTING,
    *(
        after(asked(text)[-1])
        for text in ("昨天花费", "花费前三的计划", "每天的ROI", "花费超过1的词", "各计划花费环比")
    ),
]


@settings(max_examples=1500)
@given(
    text=st.text(max_size=40)
    | st.tuples(st.sampled_from(["", " "]), st.lists(PIECES, max_size=8)).map(lambda pair: pair[0].join(pair[1])),
    setting=st.sampled_from(EARLIER),
)
def test_any_input_is_read_or_declined(text, setting):
    try:
        asks = read(text, setting)
    except Unclear as problem:
        said = [str(problem), *(question for _label, question in options_for(problem, text, setting))]
    else:
        said = [query_words(ask.query, NAMES) for ask in asks]
        assert all(ask.query.period.end <= TODAY for ask in asks)
    assert said
    assert all(said)


def test_no_word_has_two_meanings():
    meanings = {}
    for word, meaning in entries():
        # A marketplace may stand for several of its ad platforms.
        if meaning[0][0] != "platform":
            assert meanings.setdefault(word if is_sign(word) else squeeze(word), meaning) == meaning, word
