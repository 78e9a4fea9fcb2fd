from datetime import date

import pytest
from django.db.models import Sum
from django_scopes import scope

from apps.ads import demo
from apps.ads.models import AdAccount, Figure
from apps.jobs.models import Job
from apps.jobs.worker import fire_schedules
from tests.ads.imports.reading_back import spend
from tests.jobs.helpers import run_jobs


@pytest.fixture
def today_is(monkeypatch):
    monkeypatch.setattr(demo, "DAYS", 10)
    return lambda *day: monkeypatch.setattr(AdAccount, "today", lambda account: date(*day))


def by_day(account):
    figures = Figure.objects.filter(report__account=account, report__cut="campaign+daily")
    return dict(figures.values_list("start").annotate(Sum("spend")))


def test_the_cuts_agree_and_end_yesterday(scoped, advertiser, today_is):
    today_is(2026, 5, 4)
    account = demo.create_demo_account(scoped, [advertiser])
    plans = spend(account, report__cut="campaign+daily")
    keywords = spend(account, report__cut="campaign+keyword+daily")
    assert len(plans) == 8
    assert spend(account, report__cut="campaign+product+daily") == plans
    assert len(keywords) == 4
    assert spend(account, report__cut="campaign+keyword+search_term+daily") == keywords
    assert keywords.items() <= plans.items()
    assert (min(by_day(account)), max(by_day(account))) == (date(2026, 4, 24), date(2026, 5, 3))
    assert AdAccount.visible_to(advertiser).get().simulated


def test_topping_up_adds_days_moves_the_faults_and_keeps_one_import_a_month(organisation, today_is):
    today_is(2026, 5, 29)
    account = demo.create_demo_account(organisation, [])
    with scope(organisation=organisation):
        before, entities = by_day(account), set(account.entities.all())
    for day in [(5, 30), (5, 31), (6, 3), (6, 3)]:
        today_is(2026, *day)
        demo.top_up()
    with scope(organisation=organisation):
        fresh = demo.create_demo_account(organisation, [])
        assert by_day(fresh).items() <= by_day(account).items()
        assert before[date(2026, 5, 21)] == by_day(account)[date(2026, 5, 21)]
        assert before[date(2026, 5, 26)] > by_day(account)[date(2026, 5, 26)]
        assert len(by_day(account)) == 15
        assert account.imports.count() == 2
        assert set(account.entities.all()) == entities


def test_the_schedule_tops_up(scoped, today_is):
    today_is(2026, 5, 20)
    account = demo.create_demo_account(scoped, [])
    today_is(2026, 5, 21)
    fire_schedules()
    run_jobs()
    assert Job.objects.get(kind="ads.top_up_demo").state == "succeeded"
    assert max(by_day(account)) == date(2026, 5, 20)
