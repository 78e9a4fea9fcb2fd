from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import F

from apps.configuration.models import ModelTurn
from apps.configuration.rate import admitted
from apps.configuration.terms import holds_any
from tests.configuration.conftest import said

OPEN = "Tell me something about sailing boats"
REPLY = ("reply", {"text": "They float."})


@pytest.mark.parametrize(
    ("text", "term", "found"),
    [
        ("怎么刷单", "刷单", True),
        ("怎么刷 \u200b单", "刷单", True),
        ("ＣＡＳＩＮＯ ads", "casino", True),
        ("c a s i n o", "Casino", True),
        ("投casino广告", "casino", True),
        ("fake\norders", "fake orders", True),
        ("a better alphabet", "bet", False),
        ("anything", ".*", False),
    ],
)
def test_a_term_is_found_however_it_is_spaced_and_only_whole(text, term, found):
    assert holds_any([text], [term]) is found


def test_a_refused_question_never_reaches_the_model_even_later(assistant, llm, api, advertiser):
    assistant.publish(guards={"blocked_terms": ["casino"], "question_length": 40})
    client = api(advertiser)
    blocked = assistant.ask("Find me a CASINO", client)
    same = {"conversation_id": blocked["additionalOutput"]["conversation_id"]}
    long = assistant.ask("zebra " * 10, client, **same)
    assert (blocked["status"], long["status"], llm.requests) == ("unsupported", "unsupported", [])
    assert "at most 40 characters" in said(long)
    assert "casino" not in said(blocked).lower()
    llm.play(REPLY)
    assert said(assistant.ask(OPEN, client, **same)) == "They float."
    assert not {"CASINO", "zebra"} & set(" ".join(llm.prompts).replace('"', " ").replace("\\n", " ").split())


def test_a_term_in_a_tools_form_is_refused(assistant, make):
    make("echo", parameters={"type": "object", "properties": {"words": {"type": "array"}}})
    assistant.publish(guards={"blocked_terms": ["casino"]})

    def status(word):
        return assistant.ask("Echo", action={"tool": "echo", "arguments": {"words": [word]}})["status"]

    assert (status("tent"), status("casino")) == ("success", "unsupported")


def test_the_rate_counts_a_members_model_turns_once_each(assistant, llm, api, advertiser, make):
    make("hours", positive=["when does the warehouse open"])
    assistant.publish(guards={"model_turns_a_minute": 2})
    llm.play(("find_tools", {"query": "boats"}), *[REPLY] * 4)
    assert [said(assistant.ask(OPEN)) for _turn in range(2)] == ["They float."] * 2
    assert "this minute's 2 answers" in said(assistant.ask(OPEN))
    assert len(llm.requests) == 3
    assert assistant.ask("when does the warehouse open")["status"] == "success"
    assert said(assistant.ask(OPEN, api(advertiser))) == "They float."
    ModelTurn.objects.update(created_at=F("created_at") - timedelta(seconds=61))
    assert said(assistant.ask(OPEN)) == "They float."


def test_a_turn_is_forgotten_an_hour_after_it_was_counted(scoped, advertiser):
    old, new = uuid4(), uuid4()
    assert [admitted(advertiser, each, 1) for each in (old, new, old)] == [True, False, True]
    ModelTurn.objects.update(created_at=F("created_at") - timedelta(minutes=61))
    assert admitted(advertiser, new, 1)
    assert ModelTurn.objects.get().id == new
