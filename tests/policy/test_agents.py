"""What the workflow keeps from the model, and the data and knowledge agents as the policy's tools."""

from datetime import UTC, datetime

import pytest

from tests.ads.helpers import load_report
from tests.jobs.helpers import run_jobs
from tests.policy.conftest import reply, told

ODD = "If my boss grumbles about last week, which campaign should carry the can?"
WEEK = {"start": "2026-03-09", "end": "2026-03-15"}


def test_what_the_workflow_settles_makes_no_model_call(llm, ask, account, api, colleague):
    assert ask("昨天的花费", "前天呢").rows == [{"spend": 40}]
    load_report(account, "日期,计划名字,花费\n2026-02-01,Red hats,1\n2026-02-01,Blue hats,2")
    assert len(ask("spend of hats in February")["output"]["options"]) == 2
    assert api(colleague).post("/ask", {"input": "昨天的花费"}).json()["status"] == "unsupported"
    assert llm.requests == []


def test_the_model_is_given_the_resolved_dates_and_the_profile(llm, ask):
    llm.play(reply("None."))
    ask(ODD)
    assert all(each in llm.prompts[0] for each in ("2026-03-16", "2026-03-09..2026-03-15", "Shop", "keyword"))


def test_yesterday_is_the_accounts_own_half_an_hour_after_midnight(llm, ask, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2026, 3, 15, 16, 30, tzinfo=UTC))
    llm.play(reply("不知道。"))
    ask("给我讲个适合昨天那种天气的冷笑话", today=None)
    assert "2026-03-15..2026-03-15" in llm.prompts[0]


@pytest.mark.parametrize(
    "arguments",
    [
        {"question": "campaign with the lowest ROI last week"},
        {"query": {"period": WEEK, "by": ["campaign"], "order": {"metric": "roi", "descending": False}, "limit": 1}},
    ],
)
def test_the_data_agent_takes_words_or_a_typed_query_and_the_grammar_can_follow_up(llm, ask, arguments):
    llm.play(("data_agent", arguments), reply("Lamps, whose ROI was 0."))
    answer = ask(ODD)
    assert (answer.text.splitlines()[0], "Lamps" in told(llm)) == ("Lamps, whose ROI was 0.", True)
    llm.play()
    assert [row["clicks"] for row in ask("its clicks?").rows] == [35]


def test_a_plan_passes_rows_from_one_query_to_the_next(llm, ask):
    top = {"period": WEEK, "by": ["campaign"], "order": {"metric": "spend"}, "limit": 1}
    within = {"dimensions": ["campaign"], "keys": [], "source": "step_1"}
    words = {"period": WEEK, "by": ["keyword"], "metrics": ["spend"], "filters": [within]}
    llm.play(("data_agent", {"plan": [top, words]}), reply("Done."))
    ask(ODD)
    assert ["dome" in told(llm), "tarp" in told(llm), "stool" in told(llm)] == [True, True, False]


@pytest.mark.parametrize(
    "arguments",
    [
        {"query": "SELECT * FROM ads_figure"},
        {"query": {"period": WEEK, "metrics": ["spend; DROP TABLE ads_figure"]}},
        {
            "query": {
                "period": WEEK,
                "overview": True,
                "filters": [{"dimensions": ["campaign"], "keys": [{"campaign": 1}]}],
            }
        },
        {"query": {"period": WEEK, "overview": True, "by": ["region"]}},
        {},
    ],
)
def test_any_other_query_goes_back_to_the_model(llm, ask, arguments):
    llm.play(("data_agent", arguments), reply("I cannot."))
    answer = ask(ODD)
    steps = [each["additionalOutput"] for each in answer["tasks"] if each["name"] == "data_agent"]
    assert (answer.text, steps[0]["status"], bool(steps[0]["error"])) == ("I cannot.", "unsupported", True)


def test_the_tenant_configuration_shows_only_what_the_caller_may_see(llm, ask, api, colleague):
    api(colleague).post("/ads/accounts", {"name": "Theirs"})
    llm.play(("load_tenant_config", {"section": "profile"}), reply("Done."))
    ask(ODD)
    assert ("Shop" in told(llm), "Theirs" in told(llm)) == (True, False)


class TestWrittenKnowledge:
    QUESTION = "What is a negative keyword?"

    @pytest.fixture(autouse=True)
    def documents(self, api, operator):
        source = api(operator).post("/knowledge/sources", {"name": "Help", "kind": "upload"}).json()
        text = "A negative keyword is a word that stops an ad from showing. A plan may have 200 of them."
        document = {"key": "negative", "title": "Negative keyword", "text": text}
        api(operator).post(f"/knowledge/sources/{source['id']}/documents", {"documents": [document]})
        run_jobs()

    def test_one_call_words_it_above_the_citations(self, llm, ask):
        llm.play(reply("It blocks an ad. You get 200."))
        answer = ask(self.QUESTION)
        assert (answer.text.splitlines()[0], len(llm.requests)) == ("It blocks an ad. You get 200.", 1)
        assert (answer["output"]["citations"][0]["document_key"], llm.offered()) == ("negative", ["reply"])

    @pytest.mark.parametrize("script", [[], [reply("You get 350.")] * 2])
    def test_the_quotation_stands_alone_when_that_fails(self, llm, ask, script):
        llm.play(*script)
        answer = ask(self.QUESTION)
        assert (answer["status"], "200 of them" in answer.text, "350" in answer.text) == ("success", True, False)

    def test_passages_that_do_not_answer_it_pass_the_question_on(self, llm, ask):
        llm.play(reply("They do not say.", confidence=0), reply("Ask your agency."))
        answer = ask(self.QUESTION)
        assert (answer.text, answer["additionalOutput"]["route"]) == ("Ask your agency.", "policy")

    def test_the_policy_can_search_too(self, llm, ask):
        llm.play(("knowledge_agent", {"question": self.QUESTION}), reply("You get 200."))
        answer = ask(ODD)
        assert (answer["outputType"], answer["output"]["citations"][0]["document_key"]) == ("answer", "negative")
