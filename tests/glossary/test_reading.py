import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.knowledge.glossary.models import DEFINITION_LENGTH, NAME_LENGTH
from apps.knowledge.glossary.names import Finder, heads_in, heads_of
from apps.knowledge.glossary.reading import entries_in
from apps.knowledge.glossary.reading.relations import relations_in


def read(text, title=""):
    """Each term as "name/alias", with "!" if it was defined."""
    return ["/".join([each.name, *each.aliases]) + "!" * bool(each.definition) for each in entries_in(title, text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("万相台无界版（简称无界）是一站式的投放工具。", ["万相台无界版/无界!"]),
        ("我们与星河增长计划（以下简称“星河”）的团队合作。", ["星河增长计划/星河"]),
        ("本月上线了“智能调价助手”（内部代号：北极星）。", ["智能调价助手/北极星"]),
        ("投入产出比，又称投产比、ROI，是成交金额除以花费。", ["投入产出比/投产比/ROI!"]),
        ("第二条 本法所称广告主，是指为推销商品而发布广告的人。", ["广告主!"]),
        ("- **蓄水期**指的是大促之前积累人群的阶段。", ["蓄水期!"]),
        ("北极星是双十一备货项目的代号。", ["北极星/双十一备货项目!"]),
        ("点击率（Click-Through Rate，CTR）是点击量除以展现量。", ["点击率/Click-Through Rate/CTR!"]),
        ("先看 CVR（转化率），再看花费。", ["转化率/CVR"]),
        ("星河计划（简称星河）已经启动。\n\n星河是指面向新客的补贴。", ["星河计划/星河!"]),
        ("星河计划是指面向新客的补贴。星河计划包括首单礼金、新人专区。", ["星河计划!", "首单礼金", "新人专区"]),
        ("星河是指面向新客的补贴。星河包括“礼金”“专区”。", ["星河!", "礼金", "专区"]),
        ("Click-through rate (CTR) is clicks divided by impressions.", ["Click-through rate/CTR!"]),
        ("Watch your return on ad spend (ROAS) weekly.", ["return on ad spend/ROAS"]),
        ("We track key performance indicators (KPIs).", ["key performance indicator/KPI"]),
        ("Set a CPA (cost per acquisition) first.", ["cost per acquisition/CPA"]),
        ("**Conversion rate (CVR)** is the share of clicks that buy.", ["Conversion rate/CVR!"]),
        ("GMV stands for gross merchandise value.", ["GMV/gross merchandise value!"]),
        ("Polaris is the code name of our autumn relaunch.", ["Polaris/autumn relaunch!"]),
        ('"Hero product" means the best seller of a category.', ["Hero product!"]),
        ("Retargeting, also known as remarketing, is a way to reach visitors.", ["Retargeting/remarketing!"]),
        (
            "| 术语 | 别名 | 含义 |\n|---|---|---|\n| 坑产 | 坑位产出、UV产值 | 一个坑位的成交 |",
            ["坑产/坑位产出/UV产值!"],
        ),
        ("| | |\n|---|---|\n| Term | Definition |\n| Burn (BRN) | Daily spend |", ["Burn/BRN!"]),
        ("## Glossary\n- **Burn:** daily spend\n## Steps\n- Login: open the page", ["Burn!"]),
        ("# 名词解释\n## 坑产\n一个坑位的成交金额。", ["坑产!"]),
        ("Burn rate\n: What is spent in a day.", ["Burn rate!"]),
    ],
)
def test_a_document_that_defines_a_term_gives_it(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "这是指我们需要提高出价才能拿到流量。",
        "他的主要工作是指导新人完成投放任务。",
        "质量分是指什么意思呢，有人知道吗",
        "请查看 ROI（含退款）和 APP（安卓版）。",
        "杭州某某有限公司（以下简称“甲方”）同意。",
        "科技部、财政部、税务总局（以下简称三部委）发布通知。",
        "又称潮流用语（简称潮语）。",
        "归纳偏置比较正式的定义是基于数学上的逻辑。",
        "费用包括运费、包装费和人工费。",
        "This means that your ads will stop.",
        "A higher bid means more clicks for the same ad.",
        "It refers to the page that you saw before.",
        "Pay in advance (USD) or by invoice (PDF).",
        "The Bath Information Data Service (BIDS) has a long interspersed nucleotide element (LINE).",
        "The active directory domain (ADD) and heavy smokers (HS).",
        "```\nGMV stands for gross merchandise value.\n```",
        "| Name | Description |\n|---|---|\n| Save | Keeps the form |",
        "- **Downloads table**\n\n  : From this table you can sort.",
        "Note: budgets reset at midnight.",
    ],
)
def test_ordinary_prose_gives_nothing(text):
    assert read(text) == []


def test_a_title_can_make_a_whole_document_a_glossary():
    text = "坑产：一个坑位的成交金额\n注意：每周更新一次"
    assert (read(text, "运营术语"), read(text, "周报")) == (["坑产!"], [])


PIECES = [
    *"（）()“”*|#:：，,。、\n -",
    "简称",
    "是指",
    "又称",
    "包括",
    "星河",
    "CTR",
    "term",
    " means ",
    "术语",
    "---",
    "长" * 120,
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_whatever_is_read_can_be_stored(text):
    for entry in entries_in("术语", f"星河是指一个补贴项目。{text}"):
        assert all(0 < len(name) <= NAME_LENGTH for name in [entry.name, *entry.aliases])
        assert len(entry.definition) <= DEFINITION_LENGTH


NAMES = [
    "ROI",
    "ROA",
    "CPC",
    "click-through rate",
    "万相台",
    "万相台无界版",
    "无界版本",
    "保本 ROI",
    "C++",
    "星河",
    "Polaris",
]


def places_in(text):
    return Finder((name, name) for name in NAMES).places(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ｒｏｉ怎么算", [("ROI", "ｒｏｉ")]),
        ("Android, heroic ROI2 and roas", []),
        ("Click Through Rates and CPCs", [("click-through rate", "Click Through Rates"), ("CPC", "CPCs")]),
        ("万相台无界版本和万相台", [("万相台无界版", "万相台无界版"), ("万相台", "万相台")]),
        ("㎡ß保本roi是多少", [("保本 ROI", "保本roi")]),
        ("万相，台 星\n河", []),
        ("c++ but not c", [("C++", "c++")]),
    ],
)
def test_names_are_found_whole_and_longest_first(text, expected):
    assert [(place.owners[0], text[place.start : place.end]) for place in places_in(text)] == expected


@given(st.lists(st.sampled_from([*NAMES, " ", "s", "-", "的", "ＣＰＣ"]), max_size=8).map("".join))
def test_a_name_that_is_found_is_always_among_the_candidates(text):
    for place in places_in(text):
        assert set(heads_of(place.owners)) & set(heads_in(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("万相台属于星河。", ["万相台 part_of 星河"]),
        (
            "“星河”（简称Polaris）包括万相台、ROI和CPC等。",
            ["万相台 part_of 星河", "ROI part_of 星河", "CPC part_of 星河"],
        ),
        ("星河包括“万相台”“ROI”。", ["万相台 part_of 星河", "ROI part_of 星河"]),
        ("万相台是星河的一种。", ["万相台 kind_of 星河"]),
        ("万相台已被万相台无界版取代。", ["万相台无界版 replaces 万相台"]),
        ("The **CPC** is part of Polaris.", ["CPC part_of Polaris"]),
        ("ROI depends on CPC, ROA and luck.", ["ROI depends_on CPC", "ROI depends_on ROA"]),
        ("万相台不属于星河。CPC is not part of Polaris.", []),
        ("万相台属于星河的竞争对手。如果ROI取决于CPC。万相台属于星河吗？", []),
        ("No CPC is part of Polaris. CPC is part of Polaris reporting.", []),
    ],
)
def test_relations_are_read_between_whole_names(text, expected):
    assert [" ".join(each) for each in relations_in(text, places_in(text))] == expected
