import pytest
from django_scopes import scope

from apps.ads.actions import create_account
from apps.ads.goals.models import PlanGoal
from apps.advisor.remedies import ADVICE
from apps.knowledge import help
from apps.traces.models import Step
from tests.ads.helpers import load_report
from tests.advisor.advice.conftest import report
from tests.knowledge.core.conftest import Base

pytestmark = pytest.mark.django_db


def links(answer):
    return {item["label"]: item["url"] for block in answer.blocks("links") for item in block["items"]}


def set_goal(account, name, **goal):
    with scope(organisation=account.organisation):
        PlanGoal.objects.create(organisation=account.organisation, account=account, names=[name], **goal)


def test_a_diagnosis_is_followed_up_by_metric_by_plan_and_by_a_data_question(ask):
    answer = ask("为什么成交金额下降了")
    assert (answer["outputType"], answer.rows[0]["campaign"], answer.rows[0]["factor"]) == ("diagnosis", "Tents", "cvr")
    assert "你没有指定时间" in answer.text
    assert ask("那点击量呢")["output"]["metric"] == "clicks"
    narrowed = ask("and for Chairs?")["output"]
    assert (narrowed["metric"], {row["campaign"] for row in narrowed["rows"]} - {"Chairs"}) == ("clicks", set())
    assert ask("how much did this plan spend yesterday?").rows == [{"campaign": "Chairs", "spend": 500}]


def test_after_the_accounts_diagnosis_only_pointing_narrows_to_its_first_plan(ask):
    why = "why did revenue fall last week"
    assert {"Tents", "Chairs"} <= {row["campaign"] for row in ask(why, "how much did we spend then").rows}
    assert [row["campaign"] for row in ask(why, "how much did this plan spend").rows] == ["Tents"]


@pytest.mark.parametrize("question", ["what would you do about the low CTR", "What is a good CTR?"])
def test_advice_that_is_left_to_the_knowledge_base_gets_no_table(ask, api, operator, question):
    knowledge = Base(api(operator))
    knowledge.add(knowledge.source(), refunds="Unused balance is refunded.")
    assert ask(question)["outputType"] != "table"


def test_why_after_a_ranking_takes_its_row_or_asks_which(ask):
    output = ask("which campaign had the lowest ROI on 3 March", "why?")["output"]
    assert (output["metric"], output["period"]["start"], "Lamps" in output["scope"]) == ("roi", "2026-03-03", True)
    asked_back = ask("top 2 campaigns by orders last week", "why?")
    assert asked_back["outputType"] == "clarification"
    assert "Chairs" in ask(asked_back["output"]["options"][0])["output"]["scope"]


def test_a_word_that_is_not_understood_is_named(ask):
    answer = ask("why did wholesale ROI fall last week")
    assert (answer["status"], "“wholesale”" in answer.text) == ("unsupported", True)


def test_without_reports_a_general_question_is_passed_on(ask, advertiser):
    with scope(organisation=advertiser.organisation):
        empty = str(create_account(advertiser, "Empty").id)
    assert "no reports yet" in ask("why did ROI fall last week", account_id=empty).text
    assert "no reports yet" in ask("diagnose my account", account_id=empty).text
    trace = ask("why are clicks getting more expensive", account_id=empty)["additionalOutput"]["trace_id"]
    with scope(organisation=advertiser.organisation):
        asked = set(Step.objects.filter(trace=trace, kind=Step.Kind.AGENT).values_list("name", flat=True))
    assert "knowledge" in asked
    assert "diagnosis" not in asked


def test_no_impressions_says_whether_since_when_and_what_the_settings_show(ask, account):
    assert "The account does have impressions" in (whole := ask("Why no impressions?")).text
    assert [plan["name"] for plan in whole["output"]["stopped"]] == ["Stoves"]
    assert "Set budgets and bids" in links(whole)
    set_goal(account, "Stoves", budget=2000, bid=0.5)
    text = ask("and Stoves?").text
    assert "has had no impressions since 2026-03-13" in text
    assert "bids ¥0.50, well under the ¥1.00" in text
    assert "the budget was not the limit" in text
    assert "The reports end on 2026-03-15" in ask("why isn't Tents showing", today="2026-03-25").text


def test_budget_moves_sum_to_zero_and_spare_new_and_stopped_plans(ask):
    answer = ask("How can I improve?")
    moves = {each["name"]: each["move"] for each in answer["output"]["moves"]}
    assert (moves.keys(), moves["Lamps"], round(sum(moves.values()), 2)) == ({"Chairs", "Lamps"}, -100, 0)
    # Tents did best in the days of the sale of 8 March, which do not count.
    assert (answer["output"]["new"], len(answer["output"]["sales_left_out"])) == (["Mats"], 1)
    assert [each["tickable"] for each in answer.blocks("table")] == [True, True]
    assert "Set a target ROI" in links(answer)


def test_advice_respects_budgets_and_the_remembered_target(ask, account):
    set_goal(account, "Chairs", budget=5000, bid=2)
    output = ask("my target ROI is 3", "怎么提高ROI")["output"]
    assert (output["underspent"], [each["name"] for each in output["moves"]]) == (["Chairs"], ["Tents", "Lamps"])
    assert {each["name"]: each["new_bid"] for each in output["bids"] if each["name"] != "Tents"} == {
        "Chairs": 2.2,
        "Lamps": 0.9,
    }
    output = ask("my target ROI is 20", "怎么提高ROI")["output"]
    assert (output["moves"], output["under_target"]) == ([], ["Tents"])


@pytest.mark.parametrize(
    "report",
    [
        "Day,Campaign,Cost,Clicks\n2026-03-14,A,10,5\n2026-03-14,B,30,5",
        "Day,Campaign,Cost,Clicks,Impressions,Conversions\n2026-03-14,A,0,0,0,0",
        "Campaign,Cost,Clicks,Impressions\nA,10,5,100",
        "Reporting starts,Reporting ends,Campaign name,Amount spent (USD),Impressions\n2026-03-01,2026-03-10,A,10,100",
    ],
)
def test_thin_reports_get_a_plain_answer(ask, advertiser, report):
    with scope(organisation=advertiser.organisation):
        thin = create_account(advertiser, "Thin")
    load_report(thin, report)
    for question in ("diagnose my account", "why no impressions?", "how can I improve?", "how do I improve my ROI?"):
        answer = ask(question, account_id=str(thin.id))
        assert answer["status"] != "failed", (question, answer.text)


def test_every_remedy_has_its_article_and_a_new_organisation_can_open_it(ask, advertiser, client):
    assert {
        f"{language}/{each.article}" for each in ADVICE.values() for language in ("en", "zh")
    } <= help.by_key().keys()
    client.force_login(advertiser)
    url = links(ask("怎么提高ROI"))["预算怎么定，怎么分配"]
    assert "预算怎么定" in client.get(url).text
    assert client.get("/help/en/nothing/").status_code == 404


def test_a_remedy_links_to_the_organisations_own_document(ask, api, operator):
    base = Base(api(operator))
    base.add(
        base.source(),
        ours="How to set and divide a budget: ask finance first.",
        fees="Fees are 3%.",
    )
    urls = links(ask("How can I improve?")).values()
    assert [url.split("/")[1] for url in urls][:2] == ["knowledge", "help"]


def test_a_model_words_the_answer_and_the_card_stands_without_it(ask, llm):
    llm.play(("reply", {"text": "Take ¥100.00 a day from Lamps."}))
    answer = ask("How can I improve?")
    assert answer.text.startswith("Take ¥100.00 a day from Lamps.")
    assert (len(llm.requests), len(answer.blocks("table"))) == (1, 2)
    llm.play(*[("reply", {"text": "You will earn ¥98,765 more."})] * 2)
    assert "98,765" not in ask("How can I improve?").text
    llm.play()
    assert ask("How can I improve?").text.startswith("From 2026-03-02")


def test_a_budget_that_is_cut_far_beyond_the_move_is_explained(ask, account):
    assert "far above what is spent" not in ask("how can I improve?").text
    set_goal(account, "Lamps", budget=3000)
    assert "The present budget of “Lamps” is far above what is spent" in ask("how can I improve?").text


def test_one_day_that_shows_nothing_offers_the_week(ask):
    answer = ask("why did the ROI of Chairs fall yesterday?")
    assert answer.blocks("buttons")[-1]["items"][0]["label"] == "Diagnose the last week"


def test_a_campaign_that_buys_visits_is_not_told_to_mend_its_conversion(ask, account):
    assert "“Lamps”: conversion rate" in ask("how can I improve?").text
    with scope(organisation=account.organisation):
        other = create_account(account.members.get(), "Other")
    load_report(other, report().replace("Lamps", "Lamps | Traffic"))
    assert "conversion rate" not in ask("how can I improve?", account_id=str(other.id)).text


@pytest.mark.parametrize(
    ("question", "figure", "advice"),
    [
        ("上周花费多少，有啥建议", "上周花费多少", "有啥建议"),
        ("怎么提高ROI？昨天花了多少", "昨天花了多少", "怎么提高ROI"),
        ("昨天点击量多少，ROI为什么下降", "昨天点击量多少", "ROI为什么下降"),
        ("how much did we spend last week? any suggestions?", "how much did we spend last week", "any suggestions"),
    ],
)
def test_a_figure_and_advice_in_one_question_are_both_given(ask, question, figure, advice):
    alone = [ask(each, conversation_id=None).blocks("text")[0]["text"] for each in (figure, advice)]
    together = [block["text"] for block in ask(question, conversation_id=None).blocks("text")]
    assert set(alone) <= set(together)


@pytest.mark.parametrize(("then", "goal"), [("怎么降低", "cpc"), ("how can I lower it?", "cpc"), ("有啥建议", "roi")])
def test_after_one_figure_only_a_wish_to_move_it_makes_it_the_goal(ask, then, goal):
    assert ask("上周点击单价多少", then)["output"]["goal"] == goal


def test_an_answer_to_the_gist_says_how_it_was_read_and_a_condition_is_declined(ask):
    answer = ask("revenue took a dive last week, it's wretched, what's the story")
    assert answer["output"]["metric"] == "revenue"
    assert "Read as: Diagnose Revenue for the whole account" in answer.text
    assert "wretched" in answer.text
    declined = ask("revenue took a dive in Texas last week, what's the story")
    assert (declined["status"], "texas" in declined.text.lower()) == ("unsupported", True)
