"""Requests that once got a 500, and what they get now."""

import pytest

from apps.chat.forms import Earlier, checked


@pytest.mark.parametrize(
    ("since", "found"),
    [("0001-01-01T00:00:00+23:59", True), ("2020-01-01T00:00:00+20:00", True), ("9999-12-31T23:59:59-23:59", False)],
)
def test_any_moment_can_be_compared(api, operator, since, found):
    assert bool(api(operator).get("/audit", {"since": since}).json()["items"]) == found


def test_the_chats_place_in_its_history_reaches_postgres_in_utc():
    assert (
        checked(Earlier({"before": "2020-01-02T00:00:00+20:00"}))["before"].isoformat() == "2020-01-01T04:00:00+00:00"
    )
