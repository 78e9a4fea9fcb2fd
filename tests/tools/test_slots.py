from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.tools.checking import misfits
from apps.tools.inputs import arguments_from, inputs_of
from apps.tools.slots import fill, only_values
from apps.tools.tool import BadArguments

TODAY = date(2026, 3, 16)
TEXT, NUMBER, DAY = {"type": "string"}, {"type": "number"}, {"type": "string", "format": "date"}


def taking(*optional, **properties):
    return {
        "type": "object",
        "properties": properties,
        "required": [name for name in properties if name not in optional],
    }


ORDER = taking(order_id=TEXT)
BUDGET = taking(campaign_id={"type": "integer", "title": "计划ID"}, budget={"type": "number", "title": "预算（元）"})
SPAN = taking(start_date=DAY, end_date=DAY)
CITY = taking("day", city={"type": "string", "title": "城市"}, day=DAY)
SHARE = taking(margin={"type": "number", "maximum": 1})
STATE = taking(state={"enum": ["on", "off", "暂停"]})
MOVE = taking(source_id={"type": "integer"}, target_id={"type": "integer"})


@pytest.mark.parametrize(
    ("parameters", "question", "arguments"),
    [
        (ORDER, "订单A1001到哪了", {"order_id": "A1001"}),
        (ORDER, "帮我查一下訂單ＦＰ-2024_05b走到哪一步了？", {"order_id": "FP-2024_05b"}),
        (ORDER, "Where is order #00123456789012345678?", {"order_id": "00123456789012345678"}),
        (ORDER, "昨天下的订单 20260301 呢", {"order_id": "20260301"}),
        (ORDER, "Is A7 late? I mean A7.", {"order_id": "A7"}),
        (taking(parcel=TEXT), "track parcel SF99", {"parcel": "SF99"}),
        (taking(id={"type": ["string", "integer"]}), "show pet 7", {"id": "7"}),
        (BUDGET, "把计划1209的预算改成五千", {"campaign_id": 1209, "budget": 5000}),
        (BUDGET, "set budget to 1,250.5 for campaign 88", {"campaign_id": 88, "budget": 1250.5}),
        (BUDGET, "计划77 每天花1.5万", {"campaign_id": 77, "budget": 15000}),
        (taking(change=NUMBER), "adjust it by -20", {"change": -20}),
        (SPAN, "上周的账单", {"start_date": "2026-03-09", "end_date": "2026-03-15"}),
        (SPAN, "bills from March 2 to March 5", {"start_date": "2026-03-02", "end_date": "2026-03-05"}),
        (taking(days={"type": "integer"}), "最近7天的账单", {"days": 7}),
        (CITY, "“New York”昨天的天气", {"city": "New York", "day": "2026-03-15"}),
        (CITY, "查天气，城市：杭州", {"city": "杭州"}),
        (taking(city={"type": "string", "examples": ["杭州", "北京"]}), "北京天气", {"city": "北京"}),
        (SHARE, "毛利率三成", {"margin": 0.3}),
        (taking(margin={"type": "number", "title": "Margin (%)"}), "my margin is 35%", {"margin": 35}),
        (STATE, "Turn it OFF", {"state": "off"}),
        (taking(currency={"type": "string", "pattern": "^[A-Z]{3}$"}), "the rate for USD", {"currency": "USD"}),
        (taking(ids={"type": "array", "items": TEXT}), "check A1, B2 and C3", {"ids": ["A1", "B2", "C3"]}),
        (
            taking(email={"type": "string", "format": "email"}),
            "发给Li.Na@example.com。",
            {"email": "Li.Na@example.com"},
        ),
        (taking(query=TEXT), "any news on 618?", {"query": "any news on 618?"}),
        (taking(size={"type": "integer", "default": 10}), "list them", {"size": 10}),
        (taking(), "查一下余额", {}),
    ],
)
def test_what_a_question_states_is_filled_in(parameters, question, arguments):
    filled = fill(parameters, question, TODAY)
    assert (filled.arguments, filled.complete) == (arguments, True)


@pytest.mark.parametrize(
    ("parameters", "question"),
    [
        (ORDER, "我的订单到哪了"),
        (ORDER, "A1001和A1002到哪了"),
        (ORDER, "订单A1001和A1002到哪了"),
        (MOVE, "从30017788挪到30017799"),
        (CITY, "iPhone15的天气"),
        (CITY, "城市是什么意思"),
        (CITY, "“杭州”上周的天气"),
        (SHARE, "margin 30"),
        (taking(margin=NUMBER), "margin 30%"),
        (taking(count={"type": "integer"}), "帮我看一下，十分感谢"),
        (taking("size", size={"type": "integer", "maximum": 50}), "list 500 of them"),
        (STATE, "the official one"),
    ],
)
def test_nothing_is_guessed(parameters, question):
    assert not fill(parameters, question, TODAY).complete


def test_a_date_that_the_tool_cannot_take_is_reported():
    assert fill(ORDER, "A1 昨天到哪了", TODAY).unused == ["昨天"]


@pytest.mark.parametrize(
    ("text", "bare"), [("A1001", True), ("订单号是A1001", True), ("it is A1001", True), ("A1001的发票怎么开", False)]
)
def test_a_value_alone_is_told_from_a_new_question(text, bare):
    assert only_values(taking(order_id={"type": "string", "title": "订单号"}), text, TODAY) is bare


@given(
    st.text("0123456789.,-%万千三天月号上周 aZ“”：计划预算ßİ", max_size=30),
    st.sampled_from([BUDGET, SPAN, CITY, SHARE]),
)
def test_whatever_is_filled_fits_the_schema(question, parameters):
    assert misfits(fill(parameters, question, TODAY).arguments, {**parameters, "required": []}) == ""


FORM = {
    **taking(
        "note",
        note=TEXT,
        id={"type": "integer"},
        bid={"anyOf": [NUMBER, {"type": "null"}]},
        level={"$ref": "#/$defs/level"},
        paused={"type": "boolean"},
        words={"type": "array", "items": TEXT},
        rule={"type": "object"},
    ),
    "$defs": {"level": {"enum": [1, 2]}},
}


def test_a_form_gives_back_the_arguments_that_it_was_made_from():
    arguments = {
        "id": 123456789012345678,
        "bid": 0.5,
        "level": 2,
        "paused": False,
        "words": ["a, b", "007"],
        "rule": {"k": [1]},
    }
    inputs = inputs_of(FORM, arguments)
    assert [each.widget for each in inputs] == ["integer", "number", "choice", "boolean", "list", "json", "text"]
    assert arguments_from(FORM, {each.name: each.value for each in inputs}) == arguments


def test_a_number_is_read_as_typed_or_refused_by_name():
    assert arguments_from(FORM, {"id": " １，２００ "}) == {"id": 1200}
    for text in ("1,5", "nan", "1e999", "five", "-"):
        with pytest.raises(BadArguments, match=r"bid: .* is not a number"):
            arguments_from(FORM, {"bid": text})
