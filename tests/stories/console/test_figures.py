from datetime import timedelta

import pytest
from django.utils import timezone

from apps.stories.console.savings import savings_of
from apps.stories.models import StoryRun
from apps.traces.models import Step, Trace
from apps.traces.tallies import count_trace


@pytest.fixture
def turn(operator, scoped):
    def create(route, days_ago=0, calls=0, **fields):
        at = timezone.now() - timedelta(days=days_ago)
        trace = Trace(organisation=operator.organisation, member=operator, route=route, created_at=at, **fields)
        trace.duration_ms = 1
        trace.save()
        count_trace(trace, [Step(kind="model")] * calls)
        return trace

    return create


def test_the_saving_is_the_story_turns_times_an_average_policy_turn(turn):
    turn("policy", 3, calls=2, cost=0.1)
    turn("policy", 0, calls=4, cost=0.3)
    turn("policy", 40, calls=9, cost=5)
    turn("workflow", 3, calls=1, cost=7)
    turn("story", origin="call")
    for days_ago in (3, 2, 0, 0):
        turn("story", days_ago)
    savings = savings_of()
    assert (savings.turns, savings.model_calls_saved, savings.money_saved) == (7, 12, pytest.approx(0.8))


def test_the_overview_shows_no_money_without_prices(turn, browser, operator):
    turn("story")
    assert "this period has none" in browser(operator).get("/", follow=True).text
    turn("policy", calls=3)
    page = browser(operator).get("/", follow=True).text
    assert "made 3.0 model calls each" in page
    assert "Money saved" not in page


def test_the_success_rate_leaves_out_what_says_nothing_of_the_story(story, turn, api, browser, operator):
    runs = [("answered", 10, False), ("answered", 30, False), ("answered", 20, False), ("handed_over", 900, False)]
    for outcome, duration, is_excused in [*runs, ("asked", 1, False), ("failed", 1, True)]:
        fields = {"outcome": outcome, "duration_ms": duration, "is_excused": is_excused, "trace": turn("story")}
        run = StoryRun.objects.create(organisation=story.organisation, story=story, version=1, question="Q", **fields)
    figures = api(operator).get("/stories/late_order/statistics").json()
    assert (figures["runs"], figures["success_rate"], figures["median_ms"]) == (6, 0.75, 20)
    for url in ("/stories/?sort=-success", story.get_absolute_url()):
        assert "75.0%" in browser(operator).get(url).text
    assert run.trace.get_absolute_url() in browser(operator).get(f"/stories/{story.id}/runs/").text
