import json
from datetime import date

import pytest

from apps.stories.evolution.cases import recent_cases
from apps.stories.evolution.replay import replay
from tests.agents.conftest import account  # noqa: F401
from tests.stories.evolution import shop


def test_paraphrases_and_varied_replies_give_one_pruned_story_with_nobodys_data(teacher):
    traces = teacher.teach("parcel", range(1001, 1009), varied=True)
    story = teacher.learn()
    assert story.tools == ["find_order", "track_parcel"]
    assert len(story.triggers) == 4
    written = json.dumps(story.dump(), ensure_ascii=False)
    assert not any(each in written for each in ("100", "P70", "买家", *shop.CITIES))
    assert replay(story, traces[0]).state == "answered"
    turn = teacher.ask(shop.KINDS["parcel"].question(4242, 1))
    assert turn.route == "story"
    assert shop.KINDS["parcel"].solution(4242).is_met_by(turn.answer)


@pytest.mark.parametrize("name", [each for each in shop.KINDS if each != "parcel"])
def test_a_learnt_story_is_right_or_hands_over(teacher, name):
    teacher.teach(name, range(1001, 1009 if name in ("refund", "review", "stock") else 1006), varied=False)
    teacher.learn()
    kind = shop.KINDS[name]
    turns = {number: teacher.ask(kind.question(number)) for number in range(2001, 2005)}
    answered = {number: turn.answer for number, turn in turns.items() if turn.route == "story"}
    assert len(answered) >= 2, teacher.candidates[0].content
    assert all(kind.solution(number).is_met_by(text) for number, text in answered.items()), answered


def test_a_list_is_told_in_its_own_order_although_its_last_row_was_always_the_least(teacher):
    visits = {each: [row["visits"] for row in shop.searches(f"N{each}")["items"]] for each in range(1001, 1100)}
    short = [number for number, each in visits.items() if len(each) == 2]
    falling = [number for number, each in visits.items() if len(each) == 3 and each[2] == min(each)]
    teacher.teach("searches", short[:2] + falling[:3])
    story, kind = teacher.learn(), shop.KINDS["searches"]
    assert "read" not in [step.type for step in story.steps]
    assert story.slots[0].label != "找到"
    longest = next(number for number, each in visits.items() if len(each) == 4)
    assert kind.solution(longest).is_met_by(teacher.ask(kind.question(longest)).answer)


def test_a_list_that_the_answers_rank_is_ranked(teacher):
    def ranked(number, _text=""):
        rows = sorted(shop.shipments(f"D{number}")["rows"], key=lambda row: -row["boxes"])
        return "\n".join(f"{row['depot']}: {row['boxes']} boxes" for row in rows)

    teacher.teach("depot", reply=ranked)
    teacher.learn()
    for number in range(2001, 2004):
        assert ranked(number) in teacher.ask(shop.KINDS["depot"].question(number)).answer.replace("\n\n", "\n")


def test_cents_keep_a_last_zero_that_no_case_had(teacher):
    kind = shop.KINDS["refund"]
    amounts = {
        each: kind.solution(each).facts[0] for each in range(1001, 1100) if "审核" in kind.solution(each).not_facts
    }
    teacher.teach("refund", [number for number, each in amounts.items() if each[-1] != "0"][:5])
    teacher.learn()
    number = next(number for number, each in amounts.items() if each[-1] == "0")
    assert f"{amounts[number]}元" in teacher.ask(kind.question(number)).answer


def test_a_verdict_that_never_varied_holds_only_for_the_values_seen(teacher):
    plenty = [each for each in range(1001, 1040) if shop.stock(f"SKU{each}")["units"] > 30]
    scarce = next(each for each in range(1001, 1040) if each not in plenty)
    teacher.teach("stock", plenty[:5])
    teacher.learn()
    assert teacher.ask(shop.KINDS["stock"].question(plenty[0])).route == "story"
    turn = teacher.ask(shop.KINDS["stock"].question(scarce), ("reply", {"text": "库存紧张。"}))
    assert (turn.route, turn.answer) == ("policy", "库存紧张。")


@pytest.mark.parametrize("endings", [("建议加大投放。", "建议暂停这张券。"), ("王先生，请留意。", "李女士，请留意。")])
def test_what_the_data_do_not_give_is_not_frozen_in(teacher, endings):
    by_rate = sorted(range(1001, 1007), key=lambda each: shop.coupon(f"C{each}")["issued"])
    teacher.teach("coupon", by_rate, reply=lambda number, text: text + endings[by_rate.index(number) % 2])
    outcome = teacher.evolve()
    assert not outcome["admitted"]
    assert "3 of 6" in outcome["rejected"][0]["reason"]


def test_a_customers_name_in_every_reply_is_refused(teacher):
    teacher.teach("coupon", reply=lambda _number, text: f"王先生，{text}")
    assert "own data" in teacher.evolve()["rejected"][0]["reason"]


def test_calls_side_by_side_in_either_order(teacher):
    for number in range(5):
        ids = f"L{100 + number}", f"L{200 + number}"
        first, second = (shop.stream(each)["peak"] for each in ids)
        calls = [shop.call("get_stream", each) for each in ids][:: (-1) ** number]
        teacher.confirm(
            f"直播{ids[0]}和直播{ids[1]}的人气各是怎样", [calls], f"{ids[0]}峰值{first}人，{ids[1]}峰值{second}人。"
        )
    teacher.learn()
    assert f"L8峰值{shop.stream('L88')['peak']}人"[2:] in teacher.ask("直播L77和直播L88的人气各是怎样").answer


def test_a_reading_becomes_a_step(teacher):
    for number in range(1001, 1006):
        boxes = sum(row["boxes"] for row in shop.shipments(f"D{number}")["rows"] if row["boxes"] > 100)

        def read(request):
            name = request["messages"][-1]["content"].partition(">")[0].split()[-1]
            over = [{"column": "boxes", "op": ">", "value": 100}]
            return "read_variable", {"name": name, "filter": over, "aggregate": [{"fn": "sum", "column": "boxes"}]}

        calls = [shop.call("get_shipments", f"D{number}"), read]
        teacher.confirm(f"How big are the large piles of batch D{number}?", calls, f"They come to {boxes} boxes.")
    assert [step.type for step in teacher.learn().steps][:2] == ["call", "read"]


def test_the_data_agents_query_takes_the_questions_period_and_campaign(teacher, account):  # noqa: F811
    given = {"account_id": account.id, "today": date(2026, 3, 16)}
    asked = [("Tents", 3, 10), ("Chairs", 4, 30), ("Lamps", 5, 5), ("Tents", 10, 20), ("Chairs", 11, 15)]
    for name, day, spend in asked:
        query = ("data_agent", {"question": f"{name} 3月{day}日的花费"})
        teacher.confirm(
            f"老板想听个准话，{name}在3月{day}日烧掉几个子儿", [query], f"{name}在3月{day}日烧掉{spend}元。", **given
        )
    story = teacher.learn()
    assert {slot.type for slot in story.slots} == {"entity", "period"}
    assert "Tents" not in json.dumps(story.dump())
    turn = teacher.ask("老板想听个准话，Chairs在上周烧掉几个子儿", **given)
    assert turn.route == "story"
    assert "105" in turn.answer


def test_a_follow_up_is_a_case_only_if_it_stands_alone(teacher):
    first = teacher.teach("parcel", [1001])[0]
    given = {"within": first.context["conversation_id"]}
    refund = shop.KINDS["refund"].solution(1001)
    teacher.confirm("退的钱到账了吗", refund.calls, refund.replies[0], **given)
    alone = teacher.teach("parcel", [1002], **given)[0]
    assert [each.trace for each in recent_cases()] == [first, alone]
