import json
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.core import vast
from apps.overview.charts import PLOTS
from apps.overview.tasks import note_queues
from apps.tickets.models import Ticket
from apps.traces import tallies
from apps.traces.actions import rate
from apps.traces.models import Trace
from tests.console.pages import soup, words
from tests.evaluation.cases.making import make_case


def ago(days):
    return timezone.now() - timedelta(days=days)


def turn(member, status="success", duration_ms=10, **fields):
    trace = Trace(organisation=member.organisation, member=member, status=status, duration_ms=duration_ms, **fields)
    trace.save()
    tallies.count_trace(trace, [])
    return trace


@pytest.fixture
def figures(api, operator, scoped):
    client = api(operator)
    return lambda days=7: client.get("/overview/figures", {"days": days}).json()


@pytest.fixture
def week(advertiser, stranger, scoped):
    rate(advertiser, turn(advertiser, created_at=ago(3)), "up")
    rate(advertiser, turn(advertiser, duration_ms=20, route="story"), "down")
    turn(advertiser, duration_ms=40, route="policy", cost=0.25, prompt_tokens=90, output_tokens=10)
    turn(advertiser, "unsupported", 900)
    turn(advertiser, "stopped", 1)
    turn(advertiser, "failed", created_at=ago(7))
    rate(advertiser, turn(advertiser, origin="call", cost=9), "down")
    turn(advertiser, origin="evaluation", cost=9)
    turn(stranger, "failed")


def test_the_figures_are_of_this_organisations_own_turns_in_the_period(week, figures):
    found = figures()
    assert found["total"] == {
        **{"turns": 5, "answered": 3, "unsupported": 1, "failed": 0, "answer_rate": 0.75},
        **{"rated_up": 1, "rated_down": 1, "helpful_rate": 0.5, "median_ms": 30, "p95_ms": 771},
        **{"tokens": 100, "cost": 0.25, "routes": {"workflow": 3, "story": 1, "policy": 1}},
    }
    assert [day["turns"] for day in found["days"]] == [0, 0, 0, 1, 0, 0, 4]
    assert (found["previous"]["failed"], figures(30)["total"]["failed"], len(figures(90)["days"])) == (1, 1, 90)


def test_they_outlive_the_traces(week, figures):
    before = figures()
    tallies.fold()
    assert Trace.objects.filter(case=None).delete()[0] == 7
    assert figures() == before


def test_no_turns_give_no_rate_and_no_time(figures, operator, browser):
    total = figures()["total"]
    assert (total["turns"], total["answer_rate"], total["median_ms"]) == (0, None, None)
    assert words(browser(operator).get("/overview/?days=x&chart=y"), ".tile").startswith("Questions 0 Answer rate —")


def test_another_period_is_refused_by_name(figures):
    assert "days" in figures(8)["detail"]


def test_unanswered_questions_are_grouped_counted_and_masked(advertiser, figures):
    for question in ("发票多久能开出来", "请问发票多久能开出来？", "给13812345678回个电话"):
        make_case(advertiser, question, status="unsupported")
    make_case(advertiser, "发票多久能开出来", status="failed", created_at=ago(20))
    make_case(advertiser, "昨天花了多少")
    first, second = figures()["unanswered"]
    assert (first["question"], first["count"], second["count"]) == ("发票多久能开出来", 2, 1)
    assert "13812345678" not in second["question"]
    assert figures(30)["unanswered"][0]["count"] == 3


def test_a_short_queue_is_counted_now_and_a_long_one_as_noted(advertiser, figures, monkeypatch):
    for number in range(3):
        make_case(advertiser, f"问题{number}")
    assert figures()["work"]["queue"] == 3
    monkeypatch.setattr(vast, "COUNTED", 2)
    assert [figures()["work"][key] for key in ("queue", "is_queue_longer")] == [2, True]
    note_queues()
    note_queues()
    assert [figures()["work"][key] for key in ("queue", "is_queue_longer")] == [3, False]


def test_an_overdue_ticket_counts_against_the_deadlines_met(organisation, figures):
    tickets = [("resolved", 0, 1), ("resolved", 2, 1), ("resolved", 9, 10), ("cancelled", 0, 1)]
    for number, (state, due, closed) in enumerate([*tickets, ("open", 1, None), ("open", -1, None)]):
        times = {"deadline": ago(due), "closed_at": closed and ago(closed)}
        Ticket.objects.create(organisation=organisation, number=number, kind="fault", state=state, **times)
    work = figures()["work"]
    assert [work[key] for key in ("open", "overdue", "in_time", "late", "due")] == [2, 1, 1, 1, 3]
    assert (work["met_rate"], work["days"][-2]["late"]) == (pytest.approx(1 / 3), 1)


def test_the_page_draws_each_figure_and_links_to_its_list(week, operator, browser):
    client = browser(operator)
    for chart in PLOTS:
        page = soup(client.get("/overview/", {"days": 30, "chart": chart}))
        assert len(json.loads(page.select_one("card-plot")["data-figure"])["data"][0]["y"]) == 30
    lists = [client.get(tile["href"]).context["page"] for tile in page.select("a.tile")]
    assert [len(each) for each in lists] == [6, 1, 1, 6, 6]
    assert (lists[3][0].duration_ms, lists[4][0].cost) == (900, 0.25)
    for link in page.select(".feed a"):
        assert client.get(link["href"], follow=True).status_code == 200
