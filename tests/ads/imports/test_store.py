import gc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from datetime import date
from decimal import Decimal
from io import BytesIO

import pytest
from django.db import connection

from apps.ads.actions import create_account, undo
from apps.ads.imports.coverage import coverage
from apps.ads.imports.store import OtherAccount
from apps.ads.models import Entity, Figure, Mention, ReplacedFigure
from apps.ads.reports.report import Named, Row
from apps.core.errors import Conflict, Problem
from apps.erasure.actions import delete_account
from apps.jobs.worker import execute
from tests.ads.helpers import load_report
from tests.ads.imports.reading_back import snapshot, spend
from tests.ads.imports.samples import GOOGLE

NAMES = "Date,Campaign,Spend,Clicks\n"
IDS = "Date,Campaign ID,Campaign,Spend,Clicks\n"
SPANS = "Reporting starts,Reporting ends,Campaign name,Amount spent (USD),Impressions\n"


def zipped(**files):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.csv", text)
    return buffer.getvalue()


def test_figures_are_exact_and_a_missing_metric_is_null(account):
    source = load_report(account, NAMES + "2026-05-01,Brand,1047924.38,\n")
    assert list(Figure.objects.values_list("spend", "clicks", "revenue")) == [(Decimal("1047924.38"), 0, None)]
    assert source.summary["totals"] == {"spend": 1047924.38, "clicks": 0}


def test_names_stay_text(account):
    names = ["\\N", "a\\tb", "100%s", "'); DROP TABLE x; --", "{1,2}"]
    load_report(account, NAMES + "".join(f'2026-05-01,"{name}",1,1\n' for name in names))
    assert spend(account) == dict.fromkeys(names, 1)


def test_a_later_upload_replaces_only_the_same_day_and_entity(account):
    load_report(account, NAMES + "2026-05-01,A,1,1\n2026-05-02,A,2,1\n2026-05-02,B,4,1\n")
    source = load_report(account, NAMES + "2026-05-02,A,20,1\n2026-05-03,A,40,1\n")
    assert spend(account) == {"A": 61, "B": 4}
    assert source.summary["replaced"] == {"rows": 1, "spend": 2, "start": "2026-05-02", "end": "2026-05-02"}
    assert source.summary["totals"]["spend"] == 60


def test_the_scene_does_not_make_another_cut(account):
    load_report(account, "日期,场景名字,计划名字,花费,点击量\n2026-05-01,关键词推广,A,1,1\n")
    load_report(account, "日期,计划名字,花费,点击量\n2026-05-01,A,2,1\n")
    assert spend(account) == {"A": 2}


def test_cuts_neither_replace_nor_add_to_each_other(account):
    keywords = "Date,Campaign,Keyword,Spend,Clicks\n2026-05-01,A,shoes,3,1\n2026-05-01,A,boots,4,1\n"
    source = load_report(account, zipped(keywords=keywords, plans=NAMES + "2026-05-01,A,10,2\n"), "both.zip")
    assert source.summary["totals"]["spend"] == 10
    assert spend(account, report__cut="campaign+keyword+daily") == {"A": 7}
    assert spend(account, report__cut="campaign+daily") == {"A": 10}


def test_overlapping_tables_of_one_file_count_once(account):
    files = zipped(a=NAMES + "2026-05-01,A,1,1\n2026-05-02,A,2,1\n", b=NAMES + "2026-05-02,A,2,1\n2026-05-03,A,4,1\n")
    source = load_report(account, files, "both.zip")
    assert source.summary["totals"]["spend"] == 7
    assert spend(account) == {"A": 7}
    assert any("overlap" in warning for warning in source.summary["warnings"])


def test_a_span_replaces_every_overlapping_span_of_its_entity(account):
    load_report(account, SPANS + "2026-05-01,2026-05-10,A,1,1\n2026-05-01,2026-05-10,B,2,1\n")
    load_report(account, SPANS + "2026-05-11,2026-05-20,A,4,1\n")
    load_report(account, SPANS + "2026-05-21,2026-05-31,A,8,1\n")
    source = load_report(account, SPANS + "2026-05-10,2026-05-11,A,16,1\n")
    assert spend(account) == {"A": 24, "B": 2}
    assert any("replaced whole" in warning for warning in source.summary["warnings"])


@pytest.mark.parametrize("order", [1, -1])
def test_files_with_and_without_ids_meet_by_name(account, order):
    files = [IDS + "2026-05-01,7,A,1,1\n2026-05-02,7,A,2,1\n", NAMES + "2026-05-02,A,2,1\n2026-05-03,A,4,1\n"]
    for text in files[::order]:
        load_report(account, text)
    assert spend(account) == {"A#7": 7}
    assert account.entities.count() == 1


@pytest.mark.parametrize(("order", "expected"), [(1, {"A": 3}), (-1, {"A#7": 1, "A#8": 2})])
def test_a_name_that_two_campaigns_share_is_not_doubled(account, order, expected):
    files = [IDS + "2026-05-01,7,A,1,1\n2026-05-01,8,A,2,1\n", NAMES + "2026-05-01,A,3,2\n"]
    for text in files[::order]:
        load_report(account, text)
    assert spend(account) == expected


def test_the_newest_data_give_the_name_whatever_the_order_of_upload(account, advertiser):
    newest = load_report(account, IDS + "2026-06-01,7,New,1,1\n")
    load_report(account, IDS + "2026-05-01,7,Old,2,1\n")
    assert spend(account) == {"New#7": 3}
    undo(advertiser, newest)
    assert spend(account) == {"Old#7": 2}


def test_undoing_the_only_import_leaves_a_new_account(account, advertiser):
    empty = snapshot(account)
    source = load_report(account, GOOGLE.format("AUD"))
    assert (account.platform, account.currency, account.revision) == ("google", "AUD", 1)
    undo(advertiser, source)
    assert snapshot(account) == empty
    assert account.revision == 2
    with pytest.raises(Conflict):
        undo(advertiser, source)


@pytest.mark.parametrize("other", [GOOGLE.format("USD"), SPANS.replace("USD", "AUD") + "2026-05-01,2026-05-01,A,1,1\n"])
def test_another_currency_or_platform_changes_nothing(account, other):
    load_report(account, GOOGLE.format("AUD"))
    before = snapshot(account)
    with pytest.raises(OtherAccount):
        load_report(account, other)
    assert snapshot(account) == before


def test_one_file_cannot_mix_currencies(account):
    with pytest.raises(Problem, match="AUD, USD"):
        load_report(account, zipped(a=GOOGLE.format("AUD"), b=GOOGLE.format("USD")), "both.zip")
    assert not Figure.objects.exists()


def test_a_header_with_no_rows_is_not_an_error(account):
    assert load_report(account, NAMES).summary["totals"] == {"spend": 0, "clicks": 0}
    assert not account.reports.exists()


def test_coverage_joins_days_and_shows_gaps(account):
    for first, last in [(1, 3), (4, 5), (2, 4), (8, 9)]:
        load_report(account, NAMES + "".join(f"2026-05-0{day},A,1,1\n" for day in range(first, last + 1)))
    [cut] = coverage(account)
    assert cut.periods == [(date(2026, 5, 1), date(2026, 5, 5)), (date(2026, 5, 8), date(2026, 5, 9))]
    assert cut.rows == 7


@pytest.mark.django_db(transaction=True)
def test_imports_of_one_account_take_turns(account):
    def load(_number):
        try:
            load_report(copy(account), NAMES + "2026-05-01,A,1,1\n")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(load, range(4)))
    assert spend(account) == {"A": 1}
    assert account.entities.count() == 1


def test_deleting_an_account_removes_its_rows_and_no_others(account, advertiser):
    other = create_account(advertiser, "Other")
    for each in (account, account, other):
        load_report(each, NAMES + "2026-05-01,A,1,1\n")
    execute(delete_account(advertiser, account).id)
    assert [model._base_manager.count() for model in (Figure, ReplacedFigure, Entity, Mention)] == [1, 0, 1, 1]
    assert spend(other) == {"A": 1}


def priced(amount, day=1):
    return f"Date,Campaign,Spend\n2026-05-0{day},A,{amount}\n"


@pytest.mark.parametrize(("first", "second"), [("5元", "$5"), ("$5", "5元"), ("$5", "¥5")])
def test_a_sign_that_names_no_one_currency_still_rules_others_out(account, advertiser, first, second):
    source = load_report(account, priced(first))
    with pytest.raises(OtherAccount):
        load_report(account, priced(second, day=2))
    undo(advertiser, source)
    load_report(account, priced(second, day=2))
    with pytest.raises(Problem, match="mixes currencies"):
        load_report(account, zipped(a=priced(first), b=priced(second)), "both.zip")


def test_a_dollar_sign_fits_an_account_in_any_dollar(account):
    for day, amount in enumerate(["$5", "A$5", "$5", "5"], 1):
        load_report(account, priced(amount, day))
    assert (account.currency, Figure.objects.count()) == ("AUD", 4)


def test_a_files_rows_are_freed_without_waiting_for_the_collector(account):
    gc.disable()
    try:
        for _upload in range(2):
            load_report(account, NAMES + "2026-05-01,Let go,$5,1\n")
        held = [each for each in gc.get_objects() if type(each) is Row and each.entities == (Named("", "Let go"),)]
    finally:
        gc.enable()
    assert held == []
