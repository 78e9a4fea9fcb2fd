from datetime import date

import pytest

from apps.agents.following.wording import with_subject, with_values
from apps.agents.parts.cutting import parts_of

TODAY = date(2026, 3, 16)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("昨天花了多少，另外质量分是什么？", ["昨天花了多少", "质量分是什么"]),
        ("昨天的花费顺便问下怎么退款", ["昨天的花费", "怎么退款"]),
        ("我是新手。质量分是什么？怎么提高？", ["我是新手。质量分是什么", "> 怎么提高"]),
        ("查订单A1，然后查它的物流", ["查订单A1", "> 查它的物流"]),
        ("What did I spend yesterday and what is ROAS?", ["What did I spend yesterday", "what is ROAS"]),
        ("Show spend over 1,000. Also, how do refunds work?", ["Show spend over 1,000", "how do refunds work"]),
        ("“冲量，另外怎么测”昨天花了多少", []),
        ("另外两个计划花了多少", []),
        ("昨天花了多少？能不能不算退款的？", []),
        ("订单的物流没更新，怎么办", []),
        ("怎么退款？谢谢！", []),
        ("What is at https://shop.example/a?how=1,what=2", []),
        ("是什么？" * 7, []),
        ("？，。", []),
    ],
)
def test_cutting(text, parts):
    assert ["> " * each.follows + each.text for each in parts_of(text, lambda _text: False)] == parts


def test_clauses_that_are_understood_together_stay_together():
    found = parts_of("昨天花了多少，点击多少，另外质量分是什么", lambda text: "质量分" not in text)
    assert [each.text for each in found] == ["昨天花了多少，点击多少", "质量分是什么"]


@pytest.mark.parametrize(
    ("earlier", "text", "rewritten"),
    [
        ("万相台怎么收费？", "那直通车呢？", "直通车怎么收费？"),
        ("请问什么是质量分", "人群溢价呢", "请问什么是人群溢价"),
        ("怎么开通万相台", "那直通车呢", "怎么开通直通车"),
        ("万相台的扣费规则是什么", "那退款规则呢", "万相台的退款规则是什么"),
        ("质量分是什么", "它怎么计算？", "质量分怎么计算"),
        ("质量分是什么", "那怎么提高呢", "质量分怎么提高"),
        ("Platinum service fee", "and Silver?", "Silver service fee"),
        ("What is quality score?", "How is it calculated?", "How is quality score calculated"),
        ("How do refunds work?", "what about invoices", "How do invoices work?"),
        ("where is order A1", "and for order A2?", "where is order A2"),
        ("昨天的公告有哪些", "那上周呢", "上周的公告有哪些"),
        ("质量分是什么", "那前天呢", ""),
        ("质量分是什么", "那万相台怎么收费呢", ""),
        ("What is quality score?", "Is it possible to pause a plan?", ""),
    ],
)
def test_rewriting(earlier, text, rewritten):
    assert (with_values(earlier, text, TODAY) or with_subject(earlier, text, TODAY)) == rewritten
