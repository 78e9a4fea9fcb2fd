from decimal import Decimal

import pytest
from pydantic import ValidationError

from apps.ads.reports import FIELDS, Choices, NeedsMapping, header_signature, platform_label
from apps.ads.reports.platforms import catalogue
from apps.core.errors import Problem
from tests.ads.reports.reading import listed, may, read, read_all
from tests.core.files import xlsx, zipped

FIGURES = {"impressions": 1000, "clicks": 50, "spend": Decimal("12.5"), "orders": 3, "revenue": 99}
# Date, campaign, a look-alike that must not be read, then the figures above.
HEADERS = [
    ("wanxiangtai", "CNY", "日期,计划名字,平均点击花费,展现量,点击量,花费,总成交笔数,总成交金额"),
    ("qianchuan", "CNY", "日期,计划名称,净成交金额,整体展示次数,整体点击次数,整体消耗,整体成交订单数,整体成交金额"),
    ("jingzhuntong", "CNY", "下单时间,推广计划,直接订单金额,展现数,点击数,总费用,总订单行,总订单金额"),
    ("baidu", "CNY", "日期,推广计划,平均点击价格,展现,点击,消费,总转化量"),
    ("google", "", "Day,Campaign,Cost / conv.,Impr.,Clicks,Cost,Conversions,Conv. value"),
    ("google", "", "天,广告系列,每次转化费用,展示次数,点击次数,费用,转化次数,转化价值"),
    ("meta", "USD", "Day,Campaign name,Clicks (all),Impressions,Link clicks,Amount spent (USD),Purchases"),
    ("meta", "USD", "单日,广告系列名称,覆盖人数,展示次数,链接点击量,已花费金额 （USD）,购物次数,购物转化价值"),
    ("amazon", "", "Date,Campaign Name,Last Year Spend,Impressions,Clicks,Spend,7 Day Total Orders (#)"),
    ("amazon", "", "日期,广告活动名称,去年花费,展示量,点击量,花费,7天总订单数(#),7天总销售额"),
    ("microsoft", "", "TimePeriod,CampaignName,AverageCpc,Impressions,Clicks,Spend,Conversions,Revenue"),
    ("tiktok", "", "By Day,Campaign name,Clicks (all),Impressions,Clicks (destination),Cost,Conversions"),
    ("", "EUR", "report_date,campaign_name,cost_per_click,impressions,clicks,spend_eur,orders,revenue"),
    ("", "USD", " DATE ,Campaign Name,Reach,# of Impressions,# of Website Clicks,Spend [USD],# of Purchase"),
]


@pytest.mark.parametrize(("platform", "currency", "header"), HEADERS)
def test_a_platforms_headers_are_understood(platform, currency, header):
    figures = dict(list(FIGURES.items())[: header.count(",") - 2])
    report = read(f"{header}\n2026-05-01,A,777,{','.join(map(str, figures.values()))}\n")
    assert (report.platform, report.currency, report.totals) == (platform, currency, figures)
    assert (report.daily, report.start, listed(report)) == (True, may(1), [("A", Decimal("12.5"))])


@pytest.mark.parametrize(
    ("header", "dimensions"),
    [
        ("场景名字,单元名字,主体名称,花费", "scene ad_group product"),
        ("宝贝名称,词名字/词包名字,省,花费", "product keyword region"),
        ("计划名字,人群名字,创意名字,花费", "campaign audience creative"),
        ("Ad group,Search keyword,Device,Cost", "ad_group keyword device"),
        ("Ad set name,Ad name,Impression device,Amount spent (USD)", "ad_group creative device"),
        ("Advertised ASIN,Targeting,Customer Search Term,Spend", "product keyword search_term"),
        ("CampaignName,AdGroupName,SearchQuery,Spend", "campaign ad_group search_term"),
    ],
)
def test_other_cuts(header, dimensions):
    report = read(f"{header}\na,b,c,5\n")
    assert (report.dimensions, listed(report)) == (tuple(dimensions.split()), [("a", "b", "c", 5)])


@pytest.mark.parametrize(
    ("header", "spend"),
    [("花费(分)", "123.45"), ("花费（万元）", "123450000"), ("metrics.cost_micros", "0.012345"), ("花费(元)", "12345")],
)
def test_a_unit_in_the_header_scales_the_column(header, spend):
    assert read(f"日期,{header}\n2026-05-01,12345\n").totals == {"spend": Decimal(spend)}


def test_the_catalogue_uses_only_known_fields():
    assert catalogue().common.keys() == FIELDS.keys()
    assert all(platform.columns.keys() <= FIELDS.keys() for platform in catalogue().platforms.values())
    assert (platform_label("google"), platform_label("")) == ("Google Ads", "Spreadsheet")


UNKNOWN = "Bericht\nDatum;Kampagne;Clicks;Kosten (EUR)\n2026-05-01;A;3;1,66\n"


def test_unknown_headers_ask_for_a_mapping_which_then_fits_any_column_order():
    with pytest.raises(NeedsMapping) as caught:
        read(UNKNOWN)
    asked = caught.value
    assert (asked.headers[0], asked.samples) == ("Datum", [["2026-05-01", "A", "3", "1,66"]])
    assert asked.guess == {"clicks": "Clicks"}
    mappings = {asked.signature: {"date": "Datum", "campaign": "Kampagne", "spend": "Kosten (EUR)"}}
    report = read("KAMPAGNE;Kosten (EUR);Clicks;Datum\nB;2,50;1;2026-05-02\n", mappings=mappings)
    assert (report.currency, report.start, listed(report)) == ("EUR", may(2), [("B", Decimal("2.5"))])


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"date": "Datum"}, "at least one figure"),
        ({"spend": "Preis"}, "no column “Preis”"),
        ({"spend": "Clicks", "clicks": "Clicks"}, "two figures"),
        ({"spend": "Clicks", "start": "Datum"}, "first and the last day"),
    ],
)
def test_a_mapping_that_cannot_work_is_asked_again(mapping, cause):
    with pytest.raises(NeedsMapping, match=cause):
        read(UNKNOWN, mappings={header_signature(["Datum", "Kampagne", "Clicks", "Kosten (EUR)"]): mapping})


def test_a_mapping_to_an_unknown_field_is_invalid():
    with pytest.raises(ValidationError, match="profit"):
        Choices(mappings={"signature": {"profit": "Gewinn"}})


def test_dates_under_an_unknown_header_are_not_dropped():
    with pytest.raises(NeedsMapping, match="dates under an unknown header"):
        read("Datum,Campaign,Cost\n2026-05-01,A,1\n")


def test_each_sheet_is_a_report_and_other_sheets_are_noted():
    rows = [["Day", "Campaign", "Cost"], [may(1), "A", 1.234]]
    reports = read_all(xlsx({"Notes": [["Ask finance"]], "One": rows, "Two": rows}), "a.xlsx")
    assert [(report.table, report.totals["spend"]) for report in reports] == [
        ("a.xlsx › One", Decimal("1.234")),
        ("a.xlsx › Two", Decimal("1.234")),
    ]
    assert reports[0].warnings == ("a.xlsx › Notes was skipped: it is not recognised as a report.",)


@pytest.mark.parametrize("content", ["", "Dear all,\nsee you soon\n", zipped({})])
def test_a_file_without_a_table_is_refused(content):
    with pytest.raises(Problem, match="no table of figures"):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        "Campaign,Currency,Cost\nA,USD,1\nB,EUR,1\n",
        "Campaign,Cost\nA,$1\nB,€1\n",
        "Campaign,Cost (USD),Revenue (EUR)\nA,1,1\n",
        zipped({"a.csv": "Campaign,Cost (USD)\nA,1\n", "b.csv": "Campaign,Cost (EUR)\nA,1\n"}),
    ],
)
def test_mixed_currencies_are_refused(content):
    with pytest.raises(Problem, match="mixes currencies"):
        read_all(content)


def test_a_dollar_sign_narrows_the_currency_without_naming_it():
    text = "Campaign,Cost\nA,$1\n"
    assert read(text).currency == ""
    assert {"USD", "AUD"} <= read(text).possible_currencies
    assert read(text, currency="AUD").currency == "AUD"
    with pytest.raises(Problem, match="cannot be CNY"):
        read(text, currency="CNY")


def test_amazons_marketplace_does_not_make_another_cut():
    report = read("Date,Portfolio name,Campaign Name,Country,Spend\n2026-05-01,-,A,United States,5\n")
    assert listed(report) == [("A", 5)]


def test_a_google_search_ad_is_named_by_its_headline():
    report = read("Headline 1,Ad name,Country,Campaign,Impr.,Cost\nBuy now, --, --,A,9,5\n")
    assert listed(report) == [("A", "Buy now", 5)]


def test_a_bulk_sheet_is_refused_rather_than_counted_at_each_level():
    text = "Entity,Operation,Campaign Name,Keyword Text,Spend\nCampaign,,A,,5\nKeyword,,A,k,5\n"
    with pytest.raises(Problem, match="bulk sheet"):
        read(text)
