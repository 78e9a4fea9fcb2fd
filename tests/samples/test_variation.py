import random
import re
from types import SimpleNamespace

import pytest

from apps.ads.synonyms.actions import add_synonym
from apps.knowledge.glossary.actions import add_term
from apps.tools.models import Sample
from apps.tools.samples.actions import add_samples
from apps.tools.samples.variation import lexicon
from apps.tools.samples.variation.generating import vary


@pytest.fixture(autouse=True)
def _same_draws():
    random.seed(0)


def described(**properties):
    return SimpleNamespace(parameters={"type": "object", "properties": properties})


@pytest.fixture
def variants(monkeypatch):
    monkeypatch.setattr(lexicon, "PROVIDERS", [])
    return lambda seed, **properties: vary(described(**properties), [seed], 12)


@pytest.mark.parametrize(
    ("seed", "shape"),
    [
        ("订单SF-20240001到哪了", r"订单SF-2024\d{4}到哪了"),
        ("计划1001和1001的副本", r"计划(1\d{3})和\1的副本"),
        ("给账户充值五千元", r"给账户充值[一两三八]千元"),
        ("a fee of $1,200.50", r"a fee of \$[\d,]+\.\d\d"),
        ("100元涨到200元", r"50元涨到100元|80元涨到160元|150元涨到300元|[234]00元涨到[468]00元"),
        ("近7天的数据", r"近(3|14|30)天的数据"),
        ("spend in the last 7 days", r"spend in the last (3|14|30) days"),
        ("昨天的数据", r"(前天|上周五)的数据"),
        ("2026-03-01到2026-03-07", r"2026-0(2-01到2026-02-07|2-15到2026-02-21|2-22到2026-02-28|3-\d\d到2026-03-\d\d)"),
        ("计划“夏季大促”的数据", r"计划“[^夏]{4,5}”的数据"),
        ("Delete it", r"(Please|Can you|Could you) (delete|remove) it|Remove it"),
        ("关闭自动充值", r"(请|帮我|麻烦|请帮我)?关[闭掉]自动充值"),
        ("我需要一张发票", r"我想?要一张发票"),
        ("618的点击率", r"618的CTR"),
    ],
)
def test_what_varies_and_what_stays(variants, seed, shape):
    found = variants(seed)
    assert found
    assert seed not in found
    assert len(set(found)) == len(found)
    assert [each for each in found if not re.fullmatch(shape, each)] == []


@pytest.mark.parametrize(
    "seed",
    [
        "上上周的数据",
        "上周末的数据",
        "3月5日到10日的数据",
        "昨天和上周比",
        "双11的数据",
        "第3个",
        "将来的事",
        "上传的名单",
        "昨天晚上的数据",
        "would you like a joke",
        "my 401k at 10:30",
        "the last week of the sale",
        "a shipments report",
        "see https://example.com/ads/12345",
        "什么是“投产比”",
    ],
)
def test_what_cannot_be_varied_safely_is_left(variants, seed):
    assert variants(seed) == []


def test_enums_vary_unless_they_are_switches(variants):
    platform, state = {"enum": ["抖音", "快手", "小红书", "全部"]}, {"enum": ["open", "closed"]}
    assert set(variants("抖音的数据", platform=platform)) == {"快手的数据", "小红书的数据"}
    assert variants("my open tickets", state=state, anything={"type": "array", "items": True}) == []


def test_the_organisations_own_words_are_used(operator, scoped):
    add_synonym(operator, "烧钱", "Spend")
    add_term(operator, "万相台", ["无界版"], "一种投放产品")
    assert set(vary(described(), ["万相台的烧钱"], 12)) == {"无界版的烧钱", "万相台的花费", "无界版的花费"}


def test_generated_samples_wait_and_a_rejected_one_stays_away(api, operator, make, held, touched):
    make("report", positive=["近7天的数据"])
    add_samples(operator, make("other"), Sample.Kind.EVALUATION, ["近3天的数据"])
    client, touched[:] = api(operator), []
    made = client.post("/tools/report/samples/augment", {"count": 10}).json()["items"]
    assert {(each["text"], each["generated"], each["approved"]) for each in made} == {
        ("近14天的数据", True, False),
        ("近30天的数据", True, False),
    }
    client.post("/tool-samples/batch", {"action": "reject", "ids": [made[0]["id"]]})
    assert touched == []
    client.post("/tool-samples/batch", {"action": "approve", "ids": [made[1]["id"]]})
    assert (touched, held("approved")[made[1]["text"]]) == (["report"], True)
    assert client.post("/tools/report/samples/augment").json()["count"] == 0


def test_seeds_give_their_own_kind_and_are_never_evaluation_samples(api, operator, tool):
    (negative,) = add_samples(operator, tool, Sample.Kind.NEGATIVE, ["退款500元"])
    (evaluation,) = add_samples(operator, tool, Sample.Kind.EVALUATION, ["查询余额"])

    def augment(*seeds):
        return api(operator).post("/tools/balance/samples/augment", {"seed_ids": [each.id for each in seeds]}).json()

    assert "Add a positive sample first" in augment()["detail"]
    assert "is an evaluation sample" in augment(evaluation)["detail"]
    assert {each["kind"] for each in augment(negative)["items"]} == {"negative"}
