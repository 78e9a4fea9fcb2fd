"""The advisor as a tool of the policy."""

import pytest
from django_scopes import scope

from apps.ads.actions import create_account
from apps.advisor.inspection.models import Rule
from tests.policy.conftest import reply, told

pytestmark = pytest.mark.django_db

ODD = "If my boss grumbles, who should carry the can?"


def advisor(question):
    return "advisor_agent", {"question": question}


def test_the_model_reaches_a_diagnosis_with_no_further_call_and_its_card_is_shown(llm, ask):
    llm.play(advisor("why did revenue fall?"), reply("Tents, whose conversion fell."))
    answer = ask(ODD)
    assert "Tents · conversion rate" in told(llm)
    assert (answer.text.splitlines()[0], len(llm.requests)) == ("Tents, whose conversion fell.", 2)
    assert answer.blocks("chart")
    assert "diagnose" not in llm.offered(0)


def test_it_reaches_copy(llm, ask):
    llm.play(advisor("check this copy: the best tent"), reply("Drop the superlative."))
    ask(ODD)
    assert "Superlative" in told(llm)


def test_words_that_no_agent_reads_come_back_with_examples(llm, ask):
    llm.play(advisor("who is the culprit"), reply("I cannot tell."))
    ask(ODD)
    assert "how can I improve ROI?" in told(llm)


def test_it_cannot_add_an_alert_rule(llm, ask, account):
    llm.play(advisor("alert me if ROI is below 2"), reply("I could not."))
    ask(ODD)
    assert "No rule was changed" in told(llm)
    with scope(organisation=account.organisation):
        assert not Rule.objects.exists()


def test_it_is_not_offered_without_reports(llm, ask, advertiser):
    with scope(organisation=advertiser.organisation):
        empty = create_account(advertiser, "Empty")
    llm.play(reply("Nobody."))
    ask(ODD, account_id=str(empty.id))
    assert "advisor_agent" not in llm.offered(0)
