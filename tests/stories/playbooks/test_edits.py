import pytest
from django.urls import reverse

from apps.accounts.models import Notice
from apps.stories import actions
from apps.stories.evolution.cases import recent_cases
from apps.stories.upkeep import revising
from tests.policy.conftest import reply
from tests.stories.playbooks.conftest import STORY, story

FIND, GUARD = STORY["steps"]
CLAIM = {"type": "call", "id": "claim", "tool": "find_claim", "arguments": {"parcel_id": "P1"}}
REWORDED = {"reply": [{"type": "text", "text": "<b>{parcel.days}</b> days to go."}]}


def test_an_edit_is_replayed_on_the_storys_runs(live, asks, api, advertiser, operator, monkeypatch):
    asks(advertiser, "A1001")
    asks(advertiser, "A2001")
    monkeypatch.setattr("apps.tools.running.run", lambda *_given: pytest.fail("a tool was called"))
    edits = [
        ({"title": "Stuck"}, {"same": 2}),
        (REWORDED, {"differs": 1, "same": 1}),
        ({"steps": [FIND]}, {"mends": 1, "same": 1}),
        ({"steps": [FIND, GUARD | {"test": GUARD["test"] | {"right": "sorting"}}]}, {"breaks": 1, "mends": 1}),
        ({"steps": [FIND, GUARD, CLAIM]}, {"unknown": 1, "same": 1}),
        ({"triggers": ["Track {order}"]}, {"unmatched": 2}),
    ]
    for changes, counts in edits:
        number = actions.save_version(operator, live, story(**changes)).number
        assert api(operator).get(f"/stories/stuck/versions/{number}/replay").json()["counts"] == counts, changes


def test_the_console_shows_the_differences_before_it_publishes(live, asks, browser, advertiser, operator):
    asks(advertiser, "A1001")
    actions.save_version(operator, live, story(**REWORDED))
    client, url = browser(operator), reverse("upkeep:review", args=[live.id, 2])
    assert client.post(reverse("stories:publish", args=[live.id, 2])).url == url
    page = client.get(url).text
    assert "It will arrive in 4 days." in page
    assert "&lt;b&gt;4&lt;/b&gt; days to go." in page
    assert "will arrive" in asks(advertiser, "A1001")["text"]
    client.post(url)
    assert "days to go" in asks(advertiser, "A1001")["text"]


@pytest.fixture
def hands_over(live, asks, llm, advertiser):
    def confirm(numbers, script):
        for number in numbers:
            llm.play(*script(number))
            assert asks(advertiser, f"A{number}", "up")["route"] == "policy"
        return revising.propose(revising.revisions(recent_cases()))

    return confirm


def arriving(number):
    return [reply(f"It will arrive in {number % 50 + 3} days.")]


def refunded(number):
    text = f"The parcel is lost. You will get a refund of {number * 7 % 900 + 100}."
    return [("find_claim", {"parcel_id": f"P{number * 7}"}), reply(text)]


def test_hand_overs_that_the_story_could_have_answered_widen_its_guard(live, hands_over, asks, operator):
    assert hands_over(range(2001, 2005), arriving) == []
    assert hands_over([2005], arriving) == ["stuck"]
    live.refresh_from_db()
    assert (live.release.stable.number, live.release.draft.content["steps"][1]["test"]["right"]) == (
        1,
        ["moving", "sorting"],
    )
    assert Notice.objects.get(member=operator).url == reverse("upkeep:review", args=[live.id, 2])
    assert hands_over([], arriving) == []


def test_hand_overs_with_another_answer_become_a_branch(live, hands_over, asks, llm, operator, advertiser):
    asks(advertiser, "A1001")
    assert hands_over(range(3001, 3006), refunded) == ["stuck"]
    actions.publish_story(operator, live)
    llm.play(reply("I do not know."))
    lost, moving, seized = (asks(advertiser, order) for order in ("A3010", "A1002", "A4001"))
    assert [each["route"] for each in (lost, moving, seized)] == ["story", "story", "policy"]
    assert "a refund of 470" in lost["text"]
    assert "arrive in 5 days" in moving["text"]


def test_hand_overs_that_disagree_propose_nothing(hands_over):
    hands_over(range(2001, 2005), arriving)
    assert hands_over([2005], lambda _number: [reply("Please ring the carrier.")]) == []
