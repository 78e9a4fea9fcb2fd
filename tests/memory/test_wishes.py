import pytest

from apps.agents.memory.targets import target_in
from apps.agents.memory.wishes import wish_in


@pytest.mark.parametrize(
    ("text", "metric", "value"),
    [
        ("my target ROI is 3", "roi", 3),
        ("Our ROAS goal is now 3.5x.", "roi", 3.5),
        ("Set my target ROI to 300%", "roi", 3),
        ("I'm aiming for an ROI of at least 4", "roi", 4),
        ("我的目标ROI是3", "roi", 3),
        ("我們的目標投產比為２.５以上", "roi", 2.5),
        ("投产目标1:4", "roi", 4),
        ("我的目标是ROI达到三点五", "roi", 3.5),
        ("把我的目标转化成本改成20元", "cpa", 20),
    ],
)
def test_a_target_is_read(text, metric, value):
    target = target_in(text)
    assert (target.metric, target.value, target.is_doubtful, wish_in(text).kind) == (metric, value, False, "remember")


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("Please remember that I sell tents", "remember", "I sell tents"),
        ("Can you remember that we close on Sundays?", "remember", "we close on Sundays"),
        ("Don't forget we ship from Ningbo", "remember", "we ship from Ningbo"),
        ("帮我记住：我关注的指标是花费，点击", "remember", "我关注的指标是花费，点击"),
        ("我们主推帐篷，记住哦", "remember", "我们主推帐篷"),
        ("forget about the tents", "forget", "the tents"),
        ("把我的目标ROI忘掉吧", "forget", "我的目标ROI"),
        ("Forget everything", "forget_all", ""),
        ("清空我的记忆", "forget_all", ""),
        ("What do you remember about me?", "show", ""),
        ("你都记住了些什么？", "show", ""),
        ("我的目标ROI是多少", "show", ""),
    ],
)
def test_a_wish_is_read(text, kind, words):
    assert (wish_in(text).kind, wish_in(text).words) == (kind, words)


@pytest.mark.parametrize(
    "text",
    [
        "ROI is 3",
        "my target ROI is 3?",
        "Which campaigns are below my target ROI of 3",
        "Tents' target ROI is 5",
        "目标ROI是3的计划有哪些",
        "目标ROI怎么设置",
        "我的目标ROI是3，上周花费",
        "Remember my target ROI is 3 and show spend last week",
        "Remember what we spent last week",
        "记住密码怎么设置",
        "记一下",
        "忘记密码怎么办",
        "forget it",
        "Forget Lamps, show spend by campaign",
        "Don't forget to include Lamps",
        "删除所有计划",
        "delete everything",
        "memory foam pillow spend",
    ],
)
def test_other_requests_are_left_alone(text):
    assert wish_in(text) is None
