from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from statistics import quantiles

import pytest
from django.db import connection, transaction
from django.utils import timezone
from django_scopes import scope
from hypothesis import given
from hypothesis import strategies as st

from apps.traces import tallies
from apps.traces.actions import rate
from apps.traces.models import Tally
from tests.traces.samples import record


@given(st.lists(st.floats(1, 10**7), min_size=2, max_size=40))
def test_a_percentile_is_within_a_twentieth_of_the_exact_one(times):
    exact = quantiles(times, n=20, method="inclusive")
    found = tallies.Counts(map(tallies.timed, times)).percentiles(0.5, 0.95)
    assert found == pytest.approx([exact[9], exact[18]], rel=0.055)


def test_folding_changes_no_figure_and_leaves_one_row_a_day(advertiser, stranger, scoped):
    days = tallies.last_days(7)
    record(stranger)
    for at in (days[0], days[0] + timedelta(hours=23, minutes=59), days[1], days[5], days[5] + timedelta(hours=3)):
        trace = record(advertiser, created_at=at)
        rate(advertiser, trace, "up")
        before = tallies.read(tallies.TURNS, days)
        tallies.fold()
        assert tallies.read(tallies.TURNS, days) == before
    assert [day["all"] for day in before] == [2, 1, 0, 0, 0, 2, 0]
    assert sorted(Tally.objects.filter(subject="turns").values_list("span", flat=True)) == ["day"] * 2 + ["hour"] * 2


def test_hours_become_a_day_once_they_are_old(organisation, scoped):
    day = tallies.last_days(3)[0]
    for hour in (1, 2):
        place = {"start": day + timedelta(hours=hour), "span": "hour", "subject": "turns"}
        Tally.objects.create(organisation=organisation, counts={"all": hour}, **place)
    tallies.fold()
    assert list(Tally.objects.values_list("start", "span", "counts")) == [(day, "day", {"all": 3})]


def test_a_rating_counts_once_however_stale_its_copy(advertiser, scoped):
    trace = record(advertiser)
    for rating in ("up", "up", "down", None, "down"):
        trace.rating = ""
        rate(advertiser, trace, rating)
    (today,) = tallies.read(tallies.TURNS, tallies.last_days(1))
    assert (today["rating:up"], today["rating:down"]) == (0, 1)


def test_only_the_most_frequent_questions_of_an_hour_are_kept(organisation, scoped):
    tallies.add(organisation.id, timezone.now(), {tallies.UNANSWERED: {str(n): n for n in range(1, 300)}})
    tallies.fold()
    assert sorted(Tally.objects.get().counts.values()) == list(range(200, 300))


@pytest.mark.django_db(transaction=True)
def test_a_turn_waits_for_neither_another_nor_a_fold(advertiser):
    def other():
        with scope(organisation=advertiser.organisation), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '1s'")
            record(advertiser)
            tallies.fold()
        connection.close()

    with scope(organisation=advertiser.organisation):
        record(advertiser)
        with transaction.atomic(), ThreadPoolExecutor(1) as pool:
            record(advertiser)
            tallies.fold()
            pool.submit(other).result()
        assert tallies.total(tallies.read(tallies.TURNS, tallies.last_days(2)))["all"] == 3
