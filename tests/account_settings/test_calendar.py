from datetime import date

import pytest

from apps.ads.calendar.actions import add_sale
from apps.ads.calendar.reading import sales_in
from apps.ads.calendar.shipped import shipped_for
from apps.ads.language.reading import read
from apps.ads.language.setting import Setting
from apps.ads.language.unclear import Unclear
from apps.ads.query.catalog import catalog_of
from apps.phrases.period import Period


@pytest.fixture(autouse=True)
def december(now_is):
    now_is(2026, 12, 20, 4)


def days(account, question):
    account.refresh_from_db()
    try:
        (ask,) = read(question, Setting(catalog_of(account), account.today()))
    except Unclear:
        return None
    return f"{ask.query.period.start:%y%m%d}-{ask.query.period.end:%m%d}"


def test_periods_follow_the_calendar(account, advertiser):
    add_sale(advertiser, account, "店庆", date(2025, 4, 8), date(2025, 4, 12), yearly=True)
    add_sale(advertiser, account, "Summer Blowout", date(2025, 7, 1), date(2025, 7, 9))
    for month in (10, 11):
        add_sale(advertiser, account, "会员日", date(2026, month, 8), date(2026, month, 9))
    expected = {
        "双11期间的花费": "261101-1111",
        "双十一活动期间ROI": "261101-1111",
        "去年双11大促花了多少": "251101-1111",
        "2025年618大促期间的成交金额": "250601-0618",
        "年中大促的花费": "260601-0618",
        "spend during Double 11": "261101-1111",
        "spend during the 618 sale last year": "250601-0618",
        "年货节的花费": "260128-0207",
        "双11期间最后3天的花费": "261109-1111",
        "双11的花费": "261111-1111",
        "双11大促当天的花费": "261111-1111",
        "五一期间的花费": "260501-0501",
        "店庆的花费": "260408-0412",
        "去年店庆期间各计划的ROI": "250408-0412",
        "店庆前3天的花费": "260405-0407",
        "spend in the first 2 days of the summer blowout": "250701-0702",
        "spend during Summer Blowout": "250701-0709",
        "会员日的花费": "261108-1109",
        "店庆当天的花费": None,
        "2024年店庆的花费": None,
        "spend on Prime Day": None,
    }
    assert {question: days(account, question) for question in expected} == expected


def test_a_sale_under_way_ends_today(account, now_is):
    now_is(2026, 11, 5, 4)
    assert days(account, "双11期间的花费") == "261101-1105"


def test_prime_day_is_asked_for_in_a_year_without_dates(account, advertiser, api):
    account.platform = "amazon"
    account.save()
    assert days(account, "spend during Black Friday") == "261127-1130"
    assert days(account, "spend on Prime Day 2025") == "250708-0711"
    assert days(account, "spend on Prime Day") is None
    dates = {"start": "2026-07-01", "end": "2026-07-02"}
    api(advertiser).patch(f"/ads/accounts/{account.id}/sales/prime-day/2026", dates)
    assert days(account, "spend on Prime Day") == "260701-0702"


def test_the_sales_fit_the_platform():
    assert "double-11" in shipped_for("wanxiangtai", "CNY").keys() & shipped_for("", "")
    assert [*shipped_for("google", "CNY")] == [*shipped_for("", "USD")] == ["black-friday"]


def test_moving_switching_off_and_resetting(account, advertiser, api):
    client, path = api(advertiser), f"/ads/accounts/{account.id}/sales"

    def on(year):
        return [sale.name for sale in sales_in(account, Period.around(date(year, 11, 1), "month"))]

    assert client.patch(f"{path}/double-11/2026", {"start": "2026-10-20"}).json()["start"] == "2026-10-20"
    assert (days(account, "双11期间的花费"), days(account, "去年双11期间的花费")) == ("261020-1111", "251101-1111")
    client.patch(f"{path}/double-11/2026", {"enabled": False})
    assert (on(2025), on(2026), days(account, "双11期间的花费")) == (["Double 11"], [], "261111-1111")
    client.patch(f"{path}/double-11/2026", {"enabled": False, "every_year": True})
    client.patch(f"{path}/double-11/2026", {"enabled": True})
    assert (on(2025), on(2026)) == ([], ["Double 11"])
    client.delete(f"{path}/double-11/2026")
    assert days(account, "双11期间的花费") == "261101-1111"


def test_an_own_sale_crosses_the_new_year_and_can_be_deleted(account, advertiser, api):
    client, path = api(advertiser), f"/ads/accounts/{account.id}/sales"
    made = client.post(path, {"name": "跨年清仓", "start": "2024-12-28", "end": "2025-01-03", "yearly": True}).json()
    assert days(account, "跨年清仓的花费") == "251228-0103"
    assert [sale.name for sale in sales_in(account, Period.around(date(2026, 1, 2), "days"))] == ["跨年清仓"]
    client.delete(f"{path}/{made['key']}/2026")
    assert not any(item["own"] for item in client.get(path).json()["items"])


def test_what_cannot_be_a_sale(account, advertiser, api):
    client, good = api(advertiser), {"name": "店庆", "start": "2026-04-01", "end": "2026-04-03"}
    wrong = [{"name": "花费"}, {"name": "上周"}, {"name": "!!"}, {"end": "2026-03-01"}, {"end": "2026-12-01"}]
    for change in [*wrong, {"start": "0001-01-01", "end": "0001-01-02"}]:
        assert client.post(f"/ads/accounts/{account.id}/sales", good | change).status_code == 400, change
    for name in ["春节", "双十一", "周年庆", "新品上市", "Flash sale", "年终大促", "Spring sale", "开学季", "周末特卖"]:
        assert client.post(f"/ads/accounts/{account.id}/sales", good | {"name": name}).status_code == 201, name
    assert days(account, "春节期间的花费") == days(account, "双11期间的花费") == "260401-0403"
