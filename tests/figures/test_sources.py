import pytest

from apps.agents.figures.sources import Origin, Sources

TOOL = Origin("Reading the reports", 3)
RESULT = {
    "period": ["2026-02-01", "2026-02-07"],
    "order_id": 4455,
    "parcel": "P7020",
    "scanned": "2026-02-03T14:30:05+08:00",
    "note": "已滞留13天，运费¥1,250.50，破损率2.5%",
    "change_rate": -0.1834,
    "rows": [
        {"campaign": "Lamps", "spend": 320, "revenue": 12345.67, "ctr": 0.05},
        {"campaign": "Fans", "spend": 480, "revenue": 2460000, "ctr": 0.0317},
        {"campaign": "计划77", "spend": 200, "revenue": 910.4, "ctr": 0.0444},
    ],
}


def sources_of(shown=RESULT, question=""):
    sources = Sources()
    sources.show(Origin("Your question"), question)
    sources.add(TOOL, shown)
    sources.show(TOOL, shown)
    return sources


@pytest.mark.parametrize(
    "text",
    [
        *(
            "12,345.67",
            "12345.7",
            "12,346",
            "1.23万",
            "12.3k",
            "2.46M",
            "246万元",
            "0.0246亿",
            "2.46e6",
            "2.46 million",
        ),
        *(
            "３２０元",
            "１２，３４５．６７",
            "12\u202f345.67",
            "三百二十元",
            "叁佰贰拾元",
            "three hundred and twenty yuan",
        ),
        *("5%", "5.0％", "百分之五", "five percent", "3.17%", "-18.3%", "下降18.34%", "−18%", "RMB320", "¥320.00"),
        *(
            "十三天",
            "thirteen days",
            "1250.5元",
            "2.5%",
            "320-480元",
            "320元-480元",
            "3.2-5%",
            "1.2到246万",
            "320，480",
        ),
        *("3**2**0", "**320**", "&#51;20", "3\u200b20", "`320`", "[320](https://example.com/999)", r"910\.4"),
        *("共3个计划", "three campaigns", "Top 2", "第2名", "合计1,000元", "平均333.33元", "Lamps 占 32%"),
        *(
            "Fans spent 160 more than Lamps.",
            "Fans 比 Lamps 高 50%",
            "Lamps 的 ROI 是 38.58",
            "Lamps 比 Fans 高1.83个百分点",
        ),
        *("包裹P7020", "包裹7020", "订单4455", "计划77", "2026-02-01", "2026年2月1日至7日", "二月三日", "Feb 7, 2026"),
        *("3 February", "2/7", "14:30", "下午2点30分", "2:30 pm", "in 2026", "Feb 1-7"),
    ],
)
def test_has_a_source(text):
    assert sources_of().check(text).unsourced == []


@pytest.mark.parametrize(
    "text",
    [
        *(
            "987",
            "12,345.68",
            "12,300",
            "1.3万",
            "13M",
            "320万",
            "3.18%",
            "+18.34%",
            "-320元",
            "九百八十七天",
            "九八七天",
        ),
        *(
            "９８７",
            "٩٨٧",
            "玖佰捌拾柒元",
            "百分之八十九",
            "eighty-nine percent",
            "nine hundred and seven clicks",
            "987kg",
        ),
        *(
            "13**320**",
            "13<b></b>320",
            "13<!-- -->320",
            "13\u200d320",
            "&#57;&#56;&#55;",
            "13[320](https://a.b)",
            "13`320`",
        ),
        *(
            "987. Done",
            "订单987",
            "P7021",
            "滞留7020天",
            "滞留4455天",
            "花费4775元",
            "花费2026元",
            "花费77元",
            "320-987元",
        ),
        *("2026-02-09", "3月1日", "March 3", "15:45", "第987名", "https://example.com/987", "ROI987", "9" * 5000),
    ],
    ids=lambda text: text[:30],
)
def test_has_none(text):
    assert sources_of().check(text).unsourced


@pytest.mark.parametrize(
    "text",
    [
        *(
            "看一下，有一些问题，十分重要",
            "这是一个办法，万一不行，千万别急",
            "有三个原因",
            "周三再看一次",
            "双十一和双11",
        ),
        *(
            "1. 先充值",
            "  2) Wait",
            "### 3. Next",
            "（4）再看",
            "五、总结",
            "Step 2: wait",
            "① 看",
            "第一步",
            "统一成一样的",
        ),
        *(
            "One of them is the one.",
            "There are two reasons.",
            "Often, someone may march.",
            "B2B in Q3",
            "百度和万相台",
        ),
    ],
)
def test_states_no_figure(text):
    checked = Sources().check(text)
    assert (checked.figures, checked.unsourced) == ([], [])


def test_a_figure_says_where_it_stands_and_how_it_came():
    text = "**Fans** spent ¥480 and Lamps 3&#50;0, which is 33.3% less, against 777."
    found = sources_of(question="Is it under 777?").check(text).figures
    assert [(text[each.start : each.end], each.step, each.how) for each in found] == [
        ("¥480", 3, "rows[1].spend"),
        ("3&#50;0", 3, "rows[0].spend"),
        ("33.3%", 3, "(320 − 480) ÷ 480"),
        ("777", None, ""),
    ]


def test_what_was_not_shown_may_be_quoted_and_is_no_operand():
    sources = Sources()
    sources.add(TOOL, {"a": 731, "b": 112})
    assert sources.check("731, 112 and 843").unsourced == ["843"]
    sources.show(TOOL, {"a": 731, "b": 112})
    assert sources.check("843").unsourced == []


def test_a_change_is_not_a_share():
    sources = sources_of({"now": 480, "before": 320})
    assert sources.check("It rose 50%, to 150% of what it was, and never grew 150%.").unsourced == ["150%"]


def test_two_operations_are_one_too_many():
    assert sources_of({"a": 731, "b": 112, "c": 7}).check("843 and 5,901").unsourced == ["5,901"]


def test_showing_a_column_again_does_not_double_its_total():
    sources = sources_of({"rows": [{"n": 731}, {"n": 112}, {"n": 58}]})
    sources.show(TOOL, {"rows": [{"n": 731}, {"n": 112}]})
    assert sources.check("901, not 1,744").unsourced == ["1,744"]


def test_an_id_in_the_question_is_no_operand():
    sources = sources_of({"days": 13}, "订单1001和A2002在2月20日怎么了")
    assert sources.check("订单1001：1014天，2015天，33天").unsourced == ["1014", "2015", "33"]


def test_an_amount_is_one_whatever_its_key():
    sources = sources_of({"spend_this_month": 731, "title": "满200元", "year": 2024})
    assert sources.check("731元，200元，2024元").unsourced == ["2024"]


def test_a_long_id_keeps_every_digit():
    sources = sources_of({"ref": 123456789012345678})
    assert sources.check("123456789012345678 123456789012345679").unsourced == ["123456789012345679"]


def test_none_is_not_a_little():
    assert sources_of({"orders": 0.3}).check("0 orders").unsourced == ["0"]
