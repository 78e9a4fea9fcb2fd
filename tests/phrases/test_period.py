from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from apps.phrases.period import FIRST_DAY, LAST_DAY, Period


def period(text):
    start, end, unit = text.split()
    return Period(start=start, end=end, unit=unit)


@pytest.mark.parametrize(
    ("given_period", "before"),
    [
        ("2026-06-10 2026-06-16 days", "2026-06-03 2026-06-09 days"),
        ("2026-06-08 2026-06-14 week", "2026-06-01 2026-06-07 week"),
        ("2026-06-15 2026-06-17 week", "2026-06-08 2026-06-10 week"),
        ("2026-06-01 2026-06-30 month", "2026-05-01 2026-05-31 month"),
        ("2026-06-01 2026-06-17 month", "2026-05-01 2026-05-17 month"),
        ("2026-03-01 2026-03-30 month", "2026-02-01 2026-02-28 month"),
        ("2026-04-01 2026-06-30 quarter", "2026-01-01 2026-03-31 quarter"),
        ("2026-04-01 2026-05-10 quarter", "2026-01-01 2026-02-10 quarter"),
        ("2026-01-01 2026-06-17 year", "2025-01-01 2025-06-17 year"),
    ],
)
def test_previous(given_period, before):
    assert period(given_period).previous() == period(before)


@pytest.mark.parametrize(
    ("given_period", "before"),
    [
        ("2026-06-08 2026-06-14 week", "2025-06-08 2025-06-14 days"),
        ("2024-02-29 2024-02-29 days", "2023-02-28 2023-02-28 days"),
        ("2025-02-01 2025-02-28 month", "2024-02-01 2024-02-29 month"),
        ("2025-02-20 2025-02-28 days", "2024-02-20 2024-02-28 days"),
    ],
)
def test_year_before(given_period, before):
    assert period(given_period).year_before() == period(before)


@pytest.mark.parametrize(
    "text", ["2026-06-02 2026-06-01 days", "1899-12-31 2026-01-01 days", "2026-01-01 2201-01-01 days"]
)
def test_reversed_and_remote_periods_are_refused(text):
    with pytest.raises(ValidationError):
        period(text)


DAYS = st.dates(FIRST_DAY, LAST_DAY)


@settings(derandomize=True, deadline=None)
@given(DAYS, DAYS, st.sampled_from(["days", "week", "month", "quarter", "year"]))
def test_every_period_has_earlier_ones(one, other, unit):
    span = Period(start=min(one, other), end=max(one, other), unit=unit)
    assert span.previous().start <= span.start
    assert span.year_before().start <= span.start


@settings(derandomize=True, deadline=None)
@given(st.dates(date(1950, 1, 1), date(2100, 1, 1)), st.sampled_from(["days", "week", "month", "quarter", "year"]))
def test_a_whole_unit_follows_the_whole_one_before(day, unit):
    whole = Period.around(day, unit)
    assert whole.previous() == Period.around(whole.start - timedelta(1), unit)
