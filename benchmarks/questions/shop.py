"""A made-up outdoor shop: its names, its daily figures, and the three reports that cut them."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import cache
from random import Random
from typing import NamedTuple

TODAY = date(2026, 9, 17)
FIRST, LAST = date(2025, 7, 14), TODAY - timedelta(1)
SEARCH, AUDIENCE, SITEWIDE = "关键词推广", "人群推广", "货品全站推广"
SALE_DAYS = {(11, 11), (12, 12), (6, 18)}

# Key -> header. Money is held in fen, so that sums are exact.
SUMS = {
    "impressions": "展现量",
    "clicks": "点击量",
    "spend": "花费",
    "orders": "总成交笔数",
    "revenue": "总成交金额",
    "carts": "总购物车数",
    "favorites": "总收藏数",
}
MONEY = ("spend", "revenue")
DIMENSIONS = {"scene": "场景名字", "campaign": "计划名字", "product": "主体名称", "keyword": "词名字/词包名字"}

PRICES = {
    "云顶2双人帐篷": 459,
    "云顶4家庭帐篷": 799,
    "黑胶天幕": 269,
    "鹅绒睡袋800FP": 689,
    "信封棉睡袋": 129,
    "自动充气垫": 189,
    "月亮椅": 99,
    "蛋卷桌": 219,
    "分体式气炉": 159,
    "钛杯450ml": 89,
    "复古露营灯": 119,
    "碳纤维登山杖": 199,
    "收藏版搪瓷碗": 59,
    "7天速干袜": 49,
    "Ridge 45L Backpack": 529,
    "Ridge 20L Daypack": 239,
    "Storm Shell Jacket": 599,
    "Pathfinder Shoes": 429,
    "Click-Lock Carabiner": 39,
    "Merino Base Layer": 299,
}


class Campaign(NamedTuple):
    name: str
    scene: str
    # Both are separated by commas.
    products: str
    keywords: str = ""
    start: date = FIRST
    end: date = LAST


CAMPAIGNS = [
    Campaign(
        "帐篷核心词",
        SEARCH,
        "云顶2双人帐篷,云顶4家庭帐篷,黑胶天幕",
        "露营帐篷,户外帐篷,帐篷 防暴雨,全自动速开帐篷,3-4人帐篷,轻量化徒步帐,天幕遮阳棚,公园野餐帐,隧道帐,沙滩帐篷",
    ),
    Campaign(
        "睡袋长尾词",
        SEARCH,
        "鹅绒睡袋800FP,信封棉睡袋,自动充气垫",
        "羽绒睡袋,睡袋 成人,零下20度睡袋,儿童睡袋,午休睡袋,隔脏内胆,防潮垫,蛋槽垫,旅行枕头,木乃伊睡袋",
    ),
    Campaign(
        "品牌词防守",
        SEARCH,
        "云顶2双人帐篷,月亮椅,蛋卷桌",
        "野岚,野岚旗舰店,野岚户外,野岚官网,野岚折叠椅,野岚桌子,野岚正品,野岚优惠券,yelan outdoor,yelan tent",
    ),
    Campaign(
        "高点击率测款",
        SEARCH,
        "复古露营灯,收藏版搪瓷碗,7天速干袜",
        "氛围灯,营地灯 充电,头灯,煤油灯,野餐餐具,徒步袜,五指袜,销量王马灯,驱蚊灯,串灯",
        start=date(2026, 3, 9),
    ),
    Campaign(
        "炉具Top10冲量",
        SEARCH,
        "分体式气炉,钛杯450ml",
        "卡式炉,防风炉头,酒精炉,柴火炉,户外套锅,烧水壶,纯钛水杯,焚火台,高山气罐,围炉煮茶",
    ),
    Campaign(
        "Generic Hiking Search",
        SEARCH,
        "Ridge 45L Backpack,Storm Shell Jacket,Pathfinder Shoes,碳纤维登山杖",
        "hiking boots,trail runners,waterproof coat,rain poncho,trekking poles,ultralight rucksack,"
        "low cost camping gear,best gaiters 2026,hydration vest,fleece hoodie",
    ),
    Campaign("老客召回", AUDIENCE, "月亮椅,蛋卷桌,钛杯450ml,Merino Base Layer"),
    Campaign("新客拉新-华东", AUDIENCE, "云顶2双人帐篷,复古露营灯,Ridge 20L Daypack"),
    Campaign("新客拉新-华南", AUDIENCE, "黑胶天幕,月亮椅,Click-Lock Carabiner", start=date(2025, 12, 1)),
    Campaign("Lookalike 3", AUDIENCE, "Ridge 45L Backpack,Ridge 20L Daypack,Pathfinder Shoes"),
    Campaign("双11蓄水", AUDIENCE, "鹅绒睡袋800FP,Storm Shell Jacket", "", date(2025, 10, 15), date(2025, 11, 12)),
    Campaign("爆款加速", SITEWIDE, "云顶4家庭帐篷,自动充气垫,月亮椅"),
    Campaign("Low CPC Autopilot", SITEWIDE, "Click-Lock Carabiner,7天速干袜,碳纤维登山杖,信封棉睡袋"),
    Campaign("Summer Clearance", SITEWIDE, "黑胶天幕,信封棉睡袋", "", date(2026, 5, 20), date(2026, 6, 30)),
    Campaign("秋冬上新", SITEWIDE, "Storm Shell Jacket,Merino Base Layer,鹅绒睡袋800FP", start=date(2026, 7, 1)),
]


class Fact(NamedTuple):
    """One day of one product in one campaign, under one keyword if the campaign has them."""

    day: date
    names: dict[str, str]
    sums: dict[str, int]


@cache
def facts() -> list[Fact]:
    random = Random(3)
    made: list[Fact] = []
    for campaign in CAMPAIGNS:
        products = campaign.products.split(",")
        keywords = campaign.keywords.split(",") if campaign.keywords else []
        for number in range(len(keywords or products)):
            names = {"scene": campaign.scene, "campaign": campaign.name, "product": products[number % len(products)]}
            made += history(random, campaign, names | ({"keyword": keywords[number]} if keywords else {}))
    return made


def history(random: Random, campaign: Campaign, names: dict[str, str]) -> Iterator[Fact]:
    price = PRICES[names["product"]] * 100
    reach = random.uniform(150, 2200) if campaign.keywords else random.uniform(2500, 9000)
    ctr, cpc = random.uniform(0.012, 0.06), random.uniform(50, 220)
    barren = bool(campaign.keywords) and random.random() < 0.12
    cvr = 0 if barren else random.uniform(0.8, 6) * cpc / price
    drift = 1.0
    for offset in range((campaign.end - campaign.start).days + 1):
        day = campaign.start + timedelta(offset)
        drift = 1 + (drift - 1) * 0.95 + random.uniform(-0.1, 0.1)
        boost = 3 if (day.month, day.day) in SALE_DAYS else 1.2 if day.weekday() >= 5 else 1
        impressions = max(1, round(reach * drift * boost * random.uniform(0.8, 1.2)))
        clicks = round(impressions * ctr * random.uniform(0.8, 1.2))
        orders = int(clicks * cvr * random.uniform(0.5, 1.5) + random.random())
        sums = {
            "impressions": impressions,
            "clicks": clicks,
            "spend": round(clicks * cpc * random.uniform(0.85, 1.15)),
            "orders": orders,
            "revenue": round(orders * price * random.uniform(0.85, 1.05)),
            "carts": orders + round(clicks * random.uniform(0.03, 0.12)),
            "favorites": round(clicks * random.uniform(0.01, 0.06)),
        }
        yield Fact(day, names, sums)


@cache
def names(dimension: str) -> list[str]:
    return list(dict.fromkeys(fact.names[dimension] for fact in facts() if dimension in fact.names))


def total(some: Iterable[Fact]) -> dict[str, int]:
    sums = [fact.sums for fact in some]
    return {key: sum(each[key] for each in sums) for key in SUMS}


def report(cut: str) -> bytes:
    """The campaign, product or keyword report, as a CSV in 万相台's form."""
    dimensions = list(dict.fromkeys(["scene", "campaign", cut]))
    ids = {campaign.name: 81_000_000 + number for number, campaign in enumerate(CAMPAIGNS)}
    lines: dict[tuple[str, ...], list[Fact]] = defaultdict(list)
    for fact in facts():
        if cut in fact.names:
            labels = (fact.names[dimension] for dimension in dimensions)
            lines[str(fact.day), str(ids[fact.names["campaign"]]), *labels].append(fact)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["日期", "计划ID", *(DIMENSIONS[dimension] for dimension in dimensions), *SUMS.values()])
    for line in sorted(lines):
        figures = (f"{value / 100:.2f}" if key in MONEY else value for key, value in total(lines[line]).items())
        writer.writerow([*line, *figures])
    return text.getvalue().encode()


def description() -> str:
    lines = [
        f"Today is {TODAY:%A} {TODAY}. Daily rows run from {FIRST} to {LAST}.",
        "Product and keyword reports carry their campaign and scene. No report has both products and keywords.",
    ]
    for campaign in CAMPAIGNS:
        lines += ["", f"{campaign.name} (scene {campaign.scene}, {campaign.start} to {campaign.end})"]
        listed = {"products": campaign.products, "keywords": campaign.keywords}
        lines += [f"  {label}: {text.replace(',', ', ')}" for label, text in listed.items() if text]
    return "\n".join(lines)
