import pytest

from apps.accounts.models import Notice
from apps.stories import actions
from apps.stories.models import Outcome, StoryRun
from apps.stories.upkeep.signals import withdrawn
from apps.traces.actions import rate
from apps.traces.models import Trace
from tests.stories.playbooks.conftest import story


@pytest.fixture
def askers(advertiser, colleague, operator):
    return advertiser, colleague, operator


@pytest.fixture
def stored(operator, scoped):
    return actions.create_story(
        operator, "stuck", story(steps=[], reply=[{"type": "text", "text": "Hi"}]), publish=True
    )


def ran(stored, members, outcome=Outcome.FAILED, rating=None, version=1, **more):
    for member in members:
        own = {"organisation": member.organisation, "duration_ms": 1}
        trace = Trace.objects.create(member=member, input="?", status="success", **own)
        StoryRun.objects.create(story=stored, version=version, trace=trace, outcome=outcome, **own, **more)
        if rating:
            rate(member, trace, rating)
    stored.refresh_from_db()
    return stored.state


def test_a_failing_story_is_withdrawn_and_its_owner_told_once(stored, askers, operator):
    heard = []

    def hear(withdrawal, traces, **_others):
        heard.append((withdrawal.cause, traces.count()))

    withdrawn.connect(hear)
    assert ran(stored, (askers * 3)[:7]) == "published"
    assert ran(stored, askers) == "offline"
    withdrawn.disconnect(hear)
    assert heard == [("failing", 8)]
    assert stored.withdrawn_because == "Version 1 failed in 8 of 8 runs, for 3 askers."
    assert [(each.member, each.url) for each in Notice.objects.all()] == [(operator, stored.get_absolute_url())]


def test_published_again_it_has_a_clean_record(stored, askers, operator):
    ran(stored, askers * 3)
    actions.publish_story(operator, stored)
    assert ran(stored, askers) == "published"


def test_one_or_two_askers_cannot_do_it(stored, askers):
    assert ran(stored, askers[:2] * 6) == "published"
    assert ran(stored, askers[:2] * 6, Outcome.ANSWERED, "down") == "published"


def test_asking_again_and_again_does_not_outvote_the_others(stored, askers):
    ran(stored, askers[1:])
    assert ran(stored, askers[:1] * 12) == "published"


@pytest.mark.parametrize("how", [{"outcome": Outcome.ASKED, "rating": "down"}, {"is_excused": True}, {"version": 2}])
def test_a_missing_slot_a_missing_grant_and_another_version_do_not_count(stored, askers, how):
    assert ran(stored, askers * 3, **how) == "published"


def test_ratings_down_must_outweigh_those_up(stored, askers):
    ran(stored, askers * 2, Outcome.ANSWERED, "up")
    assert ran(stored, askers * 2, Outcome.ANSWERED, "down") == "published"
    assert ran(stored, askers, Outcome.ANSWERED, "down") == "offline"
    assert "rated down" in stored.withdrawn_because
