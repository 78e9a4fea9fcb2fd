"""Names to ask about, and conversations that need no database: each result's rows are the first few entities."""

from datetime import date, timedelta
from itertools import product

from django.utils import translation

from apps.ads.language.reading import read
from apps.ads.language.setting import Earlier, Setting
from apps.ads.language.wording import query_words
from apps.ads.query.catalog import Catalog
from apps.ads.query.names import Named, Names
from apps.ads.vocabulary import TIME_DIMENSIONS, Dimension

TODAY = date(2026, 9, 17)  # a Thursday
ENTITIES = {
    Dimension.SCENE: ["关键词推广", "人群推广"],
    Dimension.CAMPAIGN: [
        "帐篷主推",
        "老客召回",
        "高点击率测款",
        "拉新-华东",
        "拉新-华南",
        "Brand Search",
        "Low CPC Auto",
    ],
    Dimension.PRODUCT: ["月亮椅", "蛋卷桌", "钛杯450ml", "Storm Jacket", "双人帐篷"],
    Dimension.KEYWORD: ["露营帐篷", "户外帐篷", "卡式炉", "hiking boots", "low cost gear", "头灯"],
}
PAIRS = [(dimension, name) for dimension, names in ENTITIES.items() for name in names]
NAMES = Names(Named(number, *pair, f"70000{number}") for number, pair in enumerate(PAIRS, 1))
CATALOG = Catalog("wanxiangtai", "CNY", (), NAMES, {})
SETTING = Setting(CATALOG, TODAY)


def values_of(query, dimension):
    for each in query.filters:
        if dimension in each.dimensions and not each.exclude and each.keys:
            return list(dict.fromkeys(key[dimension] for key in each.keys))
    if dimension in TIME_DIMENSIONS:
        return [query.period.start + timedelta(days) for days in range(3)]
    return [entity.id for entity in NAMES.entities if entity.dimension == dimension]


def after(ask):
    query = ask.query
    rows = product(*(values_of(query, dimension) for dimension in query.by))
    keys = tuple(dict(zip(query.by, row, strict=True)) for row in rows)[: query.limit]
    return Setting(CATALOG, TODAY, Earlier(ask.name, query, keys, ask.origin), int(ask.name.split("_")[1]) + 1)


def asked(conversation):
    """The steps of the last of some questions, which are separated by >>."""
    setting, asks = SETTING, []
    for question in conversation.split(">>"):
        asks = read(question.strip(), setting)
        setting = after(asks[-1])
    return asks


def reading(conversation):
    """In English, without the year and without the default period."""
    with translation.override("en"):
        steps = []
        for ask in asked(conversation):
            pending = [each for each in ask.query.filters if not each.keys]
            query = ask.query.model_copy(update={"filters": tuple(f for f in ask.query.filters if f.keys)})
            words = query_words(query, NAMES, most=9).replace("2026-", "").replace("09-10 ~ 09-16, ", "")
            steps.append(" ".join([words, *(f"<{'not ' * each.exclude}{each.source}>" for each in pending)]))
        return "; ".join(steps)
