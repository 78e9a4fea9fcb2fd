import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.tools.models import Registration
from apps.traces.models import Step, Tally, Trace
from apps.traces.recorder import Recorder
from tests.console.pages import soup, words


def call(member, name, at, status="success", milliseconds=1, **fields):
    recorder, facts = Recorder(), {"number": 1, "status": status, "started_ms": 0, "duration_ms": milliseconds}
    recorder.steps = [Step(kind=k, name=n, **facts) for k, n in (("tool", name), ("tool", "other"), ("agent", name))]
    recorder.store(Trace(organisation=member.organisation, member=member, created_at=at, **fields))


@pytest.fixture
def tool(make, operator):
    """Registered 20 days ago, with calls since then and one of an earlier tool of that name."""
    tool, now = make("stock", http={"url": "https://erp.example.com/"}), timezone.now()
    Registration.objects.update(created_at=now - timedelta(days=20))
    calls = [(0, "success", 10), (0, "success", 20), (0, "failed", 120), (0, "unsupported", 1), (0, "waiting", 1)]
    for days, status, milliseconds in [*calls, (3, "success", 30), (10, "failed", 40), (25, "success", 50)]:
        call(operator, "stock", now - timedelta(days=days), status, milliseconds)
        if days == 25:
            # The earlier tool's tallies went with it.
            Tally.objects.filter(start__lt=now - timedelta(days=20)).delete()
    call(operator, "stock", now, "success", 5, origin="evaluation")
    return tool


def test_statistics_count_what_ran_since_the_tool_was_made(api, operator, tool):
    day, week, month = (
        api(operator).get(f"/tools/stock/statistics?period={each}").json() for each in ("24h", "7d", "30d")
    )
    assert [day[key] for key in ("calls", "failures", "refused", "median_ms")] == [3, 1, 1, 20]
    assert day["p95_ms"] == pytest.approx(110)
    assert (len(day["buckets"]), sum(each["calls"] for each in day["buckets"])) == (24, 3)
    assert [each["median_ms"] for each in week["buckets"] if each["calls"]] == [30, 20]
    assert (month["calls"], month["failures"], len(month["buckets"])) == (5, 2, 30)
    assert api(operator).get("/tools/stock/calls?period=30d&status=failed").json()["count"] == 2


def test_the_page_draws_them_and_links_each_call_to_its_trace(page, tool, django_assert_max_num_queries):
    with django_assert_max_num_queries(9):
        response = page.get(reverse("tools:calls", args=[tool.id]), {"period": "30d", "status": "failed"})
    assert words(response, ".tile").startswith("Calls 5 Failures 2 40.0%")
    counts, _latency = (json.loads(each["data-figure"]) for each in soup(response).select("card-plot"))
    assert [sum(series["y"]) for series in counts["data"]] == [5, 2]
    failed = {each.get_absolute_url() for each in Trace.objects.filter(steps__status="failed")}
    assert {each["href"] for each in soup(response).select("#list tbody a")} == failed


def test_the_next_tool_of_a_name_starts_from_nothing(api, operator, tool, make):
    tool.delete()
    make("stock", http={"url": "https://erp.example.com/"})
    assert api(operator).get("/tools/stock/statistics").json()["calls"] == 0
