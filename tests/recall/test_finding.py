import pytest

from apps.tools import actions
from apps.tools.agents import CONTROLLER
from apps.tools.models import Sample
from apps.tools.recall.finding import recall
from apps.tools.recall.shapes import shape_of
from apps.tools.samples.actions import add_samples, delete_samples

ORDINARY = [
    "昨天花了多少钱",
    "上周各计划的点击率",
    "怎么开发票",
    "how much did we spend yesterday",
    "你好",
    "？？",
    "123",
]


@pytest.fixture
def ask(operator):
    return lambda query, tags=(CONTROLLER,), **options: recall(operator, query, tags, **options)


def names(found):
    return [each.name for each in found.tools]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("订单a1001到哪了", "订单 yt-5512-09 到哪了?"),
        ("3月5日的气温", "2026-04-01的气温"),
        ("昨天充值五千元", "上周充值12.5元"),
        ("rain on march 5", "rain on 2026/4/1"),
        ("room for six at 3pm", "room for 10 at 10:30am"),
    ],
)
def test_ids_numbers_and_dates_are_no_part_of_a_shape(one, other):
    assert shape_of(one) == shape_of(other)


def test_words_that_only_look_like_values_are():
    assert shape_of("查一下 often may i") == "查一下often may i"


def check_the_shop(ask):
    for query, name in [
        ("订单B77到哪了", "track_parcel"),
        ("请问订单 ZX9 到哪了？", "track_parcel"),
        ("sku-7还有多少库存", "stock"),
        ("temperature in Rome on 2026-04-01", "weather"),
    ]:
        found = ask(query)
        assert (found.match, found.clear, found.likely) == (name, True, [name]), query
    assert ask("快递走到哪儿了").match == "track_parcel"
    assert not any(ask(query).clear for query in ORDINARY)
    assert [ask(query).match for query in ("红烧肉怎么做", "tell me a joke")] == [None, None]
    for query, name in [
        ("快递费是怎么算的", "track_parcel"),
        ("快递费怎么算", "track_parcel"),
        ("取消订单B77", "track_parcel"),
        ("Can weather affect my ads?", "weather"),
    ]:
        assert name not in names(ask(query)), query


def test_copies_are_clear_and_negatives_keep_paraphrases_away_without_a_model(shop, ask):
    check_the_shop(ask)


def test_the_model_does_the_same_and_finds_a_question_by_its_meaning(real_model, shop, ask):
    check_the_shop(ask)
    assert ask("明天伦敦的天气怎么样").match == "weather"


def test_one_tool_alone_does_not_take_every_question(make, ask):
    make("track", description="查询物流", positive=["订单A1001到哪了"])
    assert ask("订单B77到哪了").clear
    assert [ask(query).match for query in ORDINARY] == [None] * len(ORDINARY)


def test_a_tool_with_no_samples_is_found_by_its_description(shop, make, ask):
    make("invoice", description="申请开具增值税发票")
    assert ask("我想申请增值税发票").match == "invoice"


def test_a_tool_with_many_samples_neither_hides_one_nor_swallows_a_small_tool(shop, make, ask):
    many = [f"查询{chr(0x5000 + n)}{chr(0x6000 + n)}门店的营业额" for n in range(400)]
    make("takings", tags=[CONTROLLER, "alone"], positive=[*many, "收银机死机了怎么办"])
    assert ask("收银机死机怎么办").match == "takings"
    assert ask("查询商品库存").match == "stock"
    assert ask("查询我的星座", ["alone"]).match is None


def test_a_name_or_label_finds_its_tool_and_only_a_distinctive_name_counts_inside_a_question(shop, ask):
    assert [ask(query).match for query in ("STOCK", "查物流", "用track_parcel看看")] == ["stock", *["track_parcel"] * 2]
    assert ask("who founded the stock exchange").match is None


def test_a_question_that_is_a_sample_goes_to_its_tool_whatever_the_others_say(shop, make, ask):
    make("odd", description="完全无关", positive=["订单A1002到哪了", "查询商品的库存数量"])
    found = ask("订单a1002到哪了")
    assert (found.match, found.clear) == ("odd", True)
    assert [each.score for each in found.tools] == sorted((each.score for each in found.tools), reverse=True)
    assert ask("查询商品的库存数量").match == "odd"
    unsure = ask("订单B7到哪了")
    assert (unsure.clear, set(unsure.likely)) == (False, {"odd", "track_parcel"})


def test_samples_that_differ_only_in_a_date_can_be_of_opposite_kinds(make, ask):
    make("live", positive=["今天的实时消耗"], negative=["昨天的实时消耗"])
    assert [ask(query).match for query in ("今天的实时消耗？", "昨天的实时消耗？")] == ["live", None]


def test_a_short_list_begins_a_long_one(make, ask):
    for n in range(15):
        make(f"t{n}", description=f"查询{'甲乙丙丁戊己庚辛壬癸子丑寅卯辰'[n:]}")
    longest = ask("查询丙丁戊", limit=50)
    assert len(longest.tools) == 15
    assert ask("查询丙丁戊", limit=3).tools == longest.tools[:3]


def test_only_approved_positive_and_negative_samples_count(shop, operator, ask):
    add_samples(operator, shop["stock"], Sample.Kind.EVALUATION, ["红烧肉怎么做"])
    add_samples(operator, shop["stock"], Sample.Kind.POSITIVE, ["tell me a joke"], Sample.Origin.VARIED)
    assert [ask(query).match for query in ("红烧肉怎么做", "tell me a joke")] == [None, None]


def test_each_change_is_in_force_at_the_next_question(shop, operator, ask):
    stock, query = shop["stock"], "仓里剩几箱"
    assert ask(query).match is None
    add_samples(operator, stock, Sample.Kind.POSITIVE, [query])
    assert ask(query).match == "stock"
    actions.grant(operator, stock, tags=["Ｏther", "b"])
    assert [ask(query, tags).match for tags in ([CONTROLLER], ["OTHER", "b"], ["b", "c"])] == [None, "stock", None]
    delete_samples(operator, stock.samples.filter(text=query))
    assert ask(query, ["b"]).match is None
    actions.take_offline(operator, stock)
    actions.delete_tool(operator, shop["weather"])
    assert not {"stock", "weather"} & set(names(ask(query, [], limit=50)))


def test_drafts_and_other_organisations_tools_are_not_recalled(make, ask, api, stranger):
    make("draft", positive=["订单到哪了"], publish=False)
    make("ours", positive=["订单到哪了"])
    assert names(ask("订单到哪了")) == ["ours"]
    assert api(stranger).post("/tools/recall", {"query": "订单到哪了", "tags": [CONTROLLER]}).json()["tools"] == []


def test_built_in_tools_are_recalled(scoped, ask):
    name = next(iter(actions.tools.BUILT_IN))
    assert ask(name, []).match == name


def test_grants_narrow_recall_for_a_member(shop, operator, advertiser, api):
    actions.grant(operator, shop["stock"], roles=[])
    body = {"query": "SKU5还有多少库存"}
    assert recall(advertiser, body["query"]).match is None
    assert api(operator).post("/tools/recall", body).json()["match"] == "stock"
    assert api(operator).post("/tools/recall", {**body, "member_id": advertiser.id}).json()["match"] is None
    actions.grant(operator, shop["stock"], member_ids=[advertiser.id])
    assert recall(advertiser, body["query"]).clear


def test_the_api_gives_reasons_and_refuses_bad_input(shop, api, operator, stranger):
    def post(**body):
        return api(operator).post("/tools/recall", {"query": "快递费怎么算", "tags": [CONTROLLER], **body})

    vetoed = post().json()["vetoed"]
    assert [(each["name"], each["negative"]["text"]) for each in vetoed] == [("track_parcel", "快递费是怎么算的")]
    assert post(query="快递进度", limit=1).json()["tools"][0]["nearest"]["text"] == "帮我查一下快递进度"
    assert [post(query=query).json()["match"] for query in ("", "\x00 ", "😀", "a" * 1000, "1-" * 500)] == [None] * 5
    refused = [post(query="a" * 1001), post(limit=0), post(member_id=stranger.id)]
    assert [each.status_code for each in refused] == [413, 422, 404]
