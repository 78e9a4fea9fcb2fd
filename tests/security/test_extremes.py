"""Requests that once got a 500, and what they get now."""

import pytest


@pytest.mark.parametrize(
    ("since", "found"),
    [("0001-01-01T00:00:00+23:59", True), ("2020-01-01T00:00:00+20:00", True), ("9999-12-31T23:59:59-23:59", False)],
)
def test_any_moment_can_be_compared(api, operator, since, found):
    assert bool(api(operator).get("/audit", {"since": since}).json()["items"]) == found
