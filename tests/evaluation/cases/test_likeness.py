import re
from pathlib import Path

import pytest

from apps.evaluation.cases.grouping import gathered
from apps.evaluation.cases.likeness import alike
from apps.evaluation.cases.models import Group
from apps.evaluation.cases.repeats import is_repeat
from tests.evaluation.cases.making import make_case, make_turn


def pairs_in(name):
    return [re.split(r" ([=!]) ", line) for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]]


PAIRS = pairs_in("pairs.txt")


def test_precision_and_recall_on_pairs_that_the_word_lists_never_saw():
    joined = [sign for first, sign, second in pairs_in("pairs_unseen.txt") if alike(first, second)]
    assert joined.count("=") >= 16
    assert joined.count("!") <= 1


def test_no_different_pair_is_joined_and_most_alike_ones_are():
    assert [pair for pair in PAIRS if pair[1] == "!" and alike(pair[0], pair[2])] == []
    missed = [pair for pair in PAIRS if pair[1] == "=" and not alike(pair[0], pair[2])]
    assert len(missed) <= 4, missed


def test_keys_find_every_alike_pair_in_either_order():
    for first, _sign, second in PAIRS:
        for pair in ((first, second), (second, first)):
            assert (len(gathered(zip(pair, pair, strict=True))) == 1) == alike(first, second)


def test_cases_are_counted_in_groups(scoped, advertiser):
    for question in ("如何给推广账户充值", "请问，账户怎么充值？", "怎么充钱", "如何给推广账户退款", "？？", "！"):
        make_case(advertiser, question)
    assert list(Group.objects.order_by("created_at").values_list("count", flat=True)) == [3, 1, 1, 1]


def test_a_group_tells_nothing_of_masked_digits(scoped, advertiser):
    first, second = (make_case(advertiser, f"换绑到{number}") for number in ("13812345678", "15900001111"))
    assert first.group_id == second.group_id
    assert first.group.question == "换绑到•••••••••••"


def repeats(member, first, second):
    return is_repeat(make_turn(member, first).trace, make_turn(member, second).trace)


def test_repeats_and_follow_ups_without_a_model(scoped, advertiser):
    again = [
        ("发票多久能开出来", "请问开发票要几天"),
        ("发票多久能开出来", "我问的是发票的时效"),
        ("怎么充值", "你没回答我的问题"),
        ("How do I top up?", "That's not what I asked"),
    ]
    onward = [
        ("昨天花费多少", "那前天呢"),
        ("昨天花费多少", "昨天点击多少"),
        ("昨天花费多少", "我是说上周"),
        ("昨天花费多少", "按计划拆开"),
        ("怎么充值", "多久到账"),
        ("怎么充值", "怎么充值"),
        ("怎么充值", "好的，谢谢"),
    ]
    assert [pair for pair in again + onward if repeats(advertiser, *pair)] == again


@pytest.mark.usefixtures("real_model")
def test_a_model_finds_repeats_that_share_few_words(scoped, advertiser):
    assert repeats(advertiser, "最低充值金额是多少", "最少要充多少钱")
    assert not repeats(advertiser, "发票多久能开出来", "发票多久能寄到")
    assert not repeats(advertiser, "账户被冻结了怎么办", "账户被盗了怎么办")
