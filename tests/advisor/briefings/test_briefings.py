from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import Notice
from apps.advisor.briefings.home import glance_at
from apps.advisor.briefings.models import Briefing, Subscription
from apps.advisor.briefings.questions import ask_alone
from apps.advisor.briefings.tasks import enqueue_due
from apps.advisor.inspection.models import Rule
from apps.agents.memory.models import Memory
from apps.agents.models import Conversation, Turn
from tests.advisor.briefings.conftest import DAWN, TODAY, YESTERDAY, report


def told():
    return list(Notice.objects.filter(url__startswith="/briefings/").values_list("text", flat=True))


@pytest.fixture
def subscribed(shop, clock):
    """By default, since before dawn."""

    def start(last=YESTERDAY):
        shop.upload(report(last))
        clock.tick()
        Subscription.objects.update(since=DAWN)
        clock.tick(minutes=1)
        return shop

    return start


def test_each_briefing_tells_its_own_days(shop):
    shop.upload(report(YESTERDAY))
    morning = shop.text("morning briefing")
    assert "Yesterday (2025-04-15): Spend $150.00, Revenue $400.00 (-33.33%), ROI 2.67 (-33.33%)" in morning
    assert "Tents: Revenue $400.00 → $200.00 (-$200.00)" in morning
    assert "Stoves" not in morning
    assert "Last week (2025-04-07 ~ 2025-04-13): Spend $1,050.00" in shop.text("weekly briefing")
    assert "no figures for today" in shop.text("evening briefing")
    evening = shop.text("evening briefing", today=str(YESTERDAY))
    assert "Today so far (2025-04-15): Spend $150.00, Revenue $400.00, ROI 2.67" in evening


def test_a_short_week_is_not_compared_and_a_missing_column_is_left_out(shop):
    text = shop.upload("Day,Campaign,Cost,Clicks\n2025-04-12,A,5,1\n2025-04-13,A,7,2").text("weekly briefing")
    assert "only 2 of these 7 days" in text
    assert "ROI" not in text


def test_a_few_orders_make_no_headline_of_a_percentage(shop):
    rows = "Day,Campaign,Cost,Clicks,Conversions,Conv. value\n2025-04-14,A,50,9,1,40\n2025-04-15,A,50,9,3,900"
    text = shop.upload(rows).text("morning briefing")
    assert "ROI 18.00 (was 0.80)" in text
    assert "so few orders" in text


def test_a_sale_is_mentioned(shop):
    rows = "日期,计划名字,花费,点击量\n2024-11-10,甲,5,1\n2024-11-11,甲,7,2"
    assert "11" in shop.upload(rows).ask("今天的早报", today="2024-11-12")["output"]["sales"][0]["name"]


def test_the_default_is_sent_once_at_its_hour_and_once_after_downtime(subscribed, clock):
    subscribed()
    assert (Briefing.objects.count(), told()) == (1, [])
    clock.now += timedelta(hours=1)
    enqueue_due()
    clock.tick(minutes=1)
    assert len(told()) == 1
    clock.tick(days=9)
    assert len(told()) == 2


def test_a_deleted_default_stays_deleted(subscribed, clock):
    subscribed().client.delete(f"/subscriptions/{Subscription.objects.get().id}")
    clock.tick(hours=1)
    assert told() == []


def test_nothing_is_sent_or_shown_once_the_grant_has_gone(subscribed, clock):
    shop = subscribed()
    shop.account.members.clear()
    clock.tick(hours=1)
    assert (told(), shop.client.get("/briefings").json()["count"]) == ([], 0)


def test_stale_data_is_said_to_be_and_the_import_is_followed_once(subscribed, clock):
    shop = subscribed(YESTERDAY - timedelta(2))
    clock.tick(hours=1)
    assert "the figures end on 2025-04-13" in told()[0]
    for _ in range(2):
        shop.upload(report(YESTERDAY))
        clock.tick(minutes=1)
    assert [each for each in told() if "(updated)" in each and "Yesterday (2025-04-15)" in each] == told()[1:]
    assert len(told()) == 2


def test_chat_sets_the_hour_and_undoes_it(subscribed):
    shop = subscribed()
    answer = shop.ask("每天7点半给我发早报")
    assert f"{Subscription.objects.get().at:%H:%M}" == "07:30"
    shop.ask(answer["additionalOutput"]["card"]["blocks"][1]["items"][0]["ask"])
    assert f"{Subscription.objects.get().at:%H:%M}" == "08:00"


@pytest.mark.parametrize(
    "questions",
    [
        ["top 1 campaigns by spend last week", "and clicks?"],
        ["上周各计划的花费环比", "那点击呢"],
        ["上周的花费", "ROI是多少"],
    ],
)
def test_a_follow_up_is_stored_whole_and_moves_with_the_date(shop, clock, advertiser, questions):
    shop.upload(report(TODAY + timedelta(7), 35))
    last = shop.ask(questions[1], shop.ask(questions[0]))
    made = shop.subscribe(trace_id=last["additionalOutput"]["trace_id"]).json()
    assert made["note"] == ""
    assert ask_alone(advertiser, shop.account, made["question"], TODAY).output == last["output"]
    later = ask_alone(advertiser, shop.account, made["question"], TODAY + timedelta(7))
    assert later.output["period"] == ["2025-04-14", "2025-04-20"]


def test_a_report_is_sent_and_a_fixed_period_pointed_out(shop, clock):
    made = shop.upload(report(YESTERDAY)).subscribe(question="spend on 2025-04-10", at="07:30").json()
    assert "fixed period" in made["note"]
    clock.tick(minutes=31)
    assert "$150.00" in told()[0]
    assert not Conversation.objects.exists()


@pytest.mark.parametrize("question", ["remember that I sell tents", "每天9点给我发晚报", "ROI连续3天低于2就提醒我"])
def test_a_report_changes_nothing(shop, question):
    assert shop.upload(report(YESTERDAY)).subscribe(question=question).status_code == 400
    assert [model.objects.count() for model in (Memory, Subscription, Rule)] == [0, 0, 0]


def test_the_pages(subscribed, advertiser, browser, django_assert_max_num_queries):
    shop, client = subscribed(), browser(advertiser)
    account = shop.account
    with django_assert_max_num_queries(2):
        assert glance_at(advertiser, account).tiles[0]["value"] == "$150.00"
    assert "$150.00" in client.get(reverse("chat:home")).text
    assert "Tents" in client.get(Briefing.objects.get().get_absolute_url()).text
    shop.ask("spend yesterday")
    form = {"question": "spend yesterday", "cadence": "weekly", "weekday": 4, "day": 1, "at": "10:00"}
    page = client.post(reverse("briefings:subscribe", args=[Turn.objects.get().id]), form, follow=True)
    assert "every Friday at 10:00 (Asia/Shanghai)" in page.text
    assert Subscription.objects.get(kind="report").next_at > timezone.now()


def test_a_diagnosis_in_a_conversation_is_subscribed_to_as_a_diagnosis(shop, advertiser):
    last = shop.upload(report(YESTERDAY)).ask("ROI为什么下降", shop.ask("上周各计划花费"))
    made = shop.subscribe(trace_id=last["additionalOutput"]["trace_id"]).json()
    again = ask_alone(advertiser, shop.account, made["question"], TODAY)
    assert (again.outputType, made["note"]) == ("diagnosis", "")
    assert all(again.output[key] == last["output"][key] for key in ("metric", "period", "against", "rows"))


@pytest.mark.parametrize("change", ["remember that I sell tents", "每天9点给我发晚报", "ROI连续3天低于2就提醒我"])
def test_an_answer_that_changed_something_offers_no_subscription(shop, advertiser, browser, change):
    shop.upload(report(YESTERDAY)).ask(change, shop.ask("spend yesterday"))
    page = browser(advertiser).get(reverse("chat:conversation", args=[Conversation.objects.get().id])).text
    offered = [turn.input for turn in Turn.objects.all() if reverse("briefings:subscribe", args=[turn.id]) in page]
    assert offered == ["spend yesterday"]


def test_the_first_day_has_one_morning_briefing(subscribed, clock):
    subscribed()
    preview = Briefing.objects.get()
    clock.tick(minutes=61)
    assert (Briefing.objects.get().id, len(told())) == (preview.id, 1)


def test_equal_rows_have_no_highest(shop):
    rows = "".join(f"\n{YESTERDAY},{name},5,1" for name in ("Tents", "Mats", "Lamps", "Stoves"))
    text = shop.upload(f"Day,Campaign,Cost,Clicks{rows}").text("clicks by campaign yesterday")
    assert ("Together: clicks 4." in text, "Highest" in text) == (True, False)
