from dataclasses import replace

import pytest

from apps.agents.envelope import success
from apps.cards.blocks import Text
from apps.evaluation.cases.masking import mask
from apps.evaluation.scoring import scorers
from apps.evaluation.scoring.expectation import Expectation
from apps.evaluation.scoring.phrases import says
from apps.evaluation.scoring.replay import Call, Replayed
from apps.evaluation.scoring.scorers import score, verdict
from apps.traces.models import Trace

ANSWER = Replayed(
    success("text", {"days": 15}, {}, [Text(text="15个工作日内开出")]).envelope,
    Trace(input="发票", route="story", duration_ms=120),
    [Call("find", {"order": {"id": "A1", "lines": [1, 2]}, "count": 3, "rush": True}, "success")],
)
DECLINED = replace(ANSWER, envelope=ANSWER.envelope.model_copy(update={"status": "unsupported"}))


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("申请后１５ 个工作日", "15个工作日"),
        ("Your roi is fine", "ＲＯＩ"),
        ("ROI为3", "roi"),
        ("花费¥1,234.50。", "1234.5"),
        ("花费1234.00元", "1,234元"),
        ("依次为100，200", "200"),
        ("It is 15.", "15"),
        ("Two campaigns", "campaign"),
        ("發票", "发票"),
        ("2026-03-05 至 2026-03-09", "2026年3月5日"),
        ("v1.2.3", "1.2.3"),
        ("a (b) [c]*", "(b) [c]*"),
        ("请致电13812345678", mask("致电13812345678")),
        ("请致电 138-1234-5678", mask("138-1234-5678")),
        ("请致电13812345678", "138****5678"),
        ("发到 li.na@shop.cn", mask("li.na@shop.cn")),
    ],
)
def test_a_phrase_is_found_however_it_is_spelt(text, phrase):
    assert says(text, phrase)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        *((each, "15") for each in ("150", "215", "15.5", "0.15", "15,000", "1 5")),
        ("115个工作日", "15个工作日"),
        ("1,234", "234"),
        ("1.55", "1.5"),
        ("增长15%", "-15%"),
        ("Android", "roi"),
        ("2026-03-15", "2026-03-01"),
        ("No information is available", mask("13812345678")),
        ("anything", "\u200b"),
    ],
)
def test_a_phrase_is_not_found_inside_another(text, phrase):
    assert not says(text, phrase)


def find(**arguments):
    return {"tools": [{"name": "find", "arguments": arguments}]}


def checking(body):
    return {"code": f"def check(answer):\n    {body}"}


@pytest.mark.parametrize(
    ("metric", "expected", "passed"),
    [
        ("status", {"status": "unsupported"}, False),
        ("status", {"status": "waiting"}, False),
        ("route", {"route": "story"}, True),
        ("route", {"route": "policy"}, False),
        ("tools", {"tools": ["find"]}, True),
        ("tools", {"tools": ["find", "track"]}, False),
        ("arguments", find(order={"id": "a1"}, count="3.0"), True),
        ("arguments", find(order={"lines": [1]}), False),
        ("arguments", find(rush=1), False),
        ("arguments", find(absent="x"), False),
        ("must_contain", {"must_contain": ["15个工作日"]}, True),
        ("must_contain", {"must_contain": ["15", "邮箱"]}, False),
        ("must_not_contain", {"must_not_contain": ["5个工作日"]}, True),
        ("must_not_contain", {"must_not_contain": ["开出"]}, False),
        ("schema", {"output_schema": {"required": ["days"]}}, True),
        ("schema", {"output_schema": {"required": ["rows"]}}, False),
        ("latency", {"max_latency_ms": 120}, True),
        ("latency", {"max_latency_ms": 119}, False),
        ("code", checking("return answer['output']['days'] == 15 and answer['calls'][0]['name'] == 'find'"), True),
        ("code", checking("return False, 'too short'"), False),
        ("code", checking("assert answer['route'] == 'policy'"), False),
        ("code", checking("return answer['nothing']"), None),
        ("code", checking("return 'no'"), None),
    ],
)
def test_each_scorer(metric, expected, passed):
    scores = score(Expectation(**expected), ANSWER)
    [found] = [each for each in scores if each.metric == metric]
    assert (found.passed, verdict(scores), bool(found.reason)) == (passed, passed, True)


def test_declining_fails_unless_it_is_expected():
    assert verdict(score(Expectation(must_not_contain=["x"]), DECLINED)) is False
    assert verdict(score(Expectation(status="unsupported"), DECLINED)) is True


def test_a_broken_scorer_is_unscored_and_hides_no_failure(monkeypatch):
    monkeypatch.setattr(scorers, "SCORERS", dict(scorers.SCORERS))

    @scorers.scorer("Broken")
    def broken(expectation, replayed):
        return 1 / 0

    assert [verdict(score(Expectation(), each)) for each in (ANSWER, DECLINED)] == [None, False]


def test_only_what_code_can_judge_is_checkable():
    assert not Expectation(reference="Fifteen days", must_contain=[" "]).is_checkable
    assert Expectation(status="unsupported").is_checkable
