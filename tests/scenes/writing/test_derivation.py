"""Model-written outputs. In each case the last example is held out: the derivation never sees it."""

import pytest

from apps.scenes import engine
from apps.scenes.models import Example, Scene
from apps.scenes.writing.derivation.deriving import derived


def plans(*spends):
    rows = [
        {"name": f"计划{n}", "spend": spend, "clicks": 7 * n + 3, "on": n % 2 == 0} for n, spend in enumerate(spends)
    ]
    return {"code": 0, "data": {"plans": rows[::-1] if len(rows) % 2 else rows}}


def rows_of(data):
    return data["data"]["plans"]


def table_of(data):
    if not rows_of(data):
        return {"blocks": [{"type": "text", "text": "暂无计划"}]}
    columns = [{"key": "n", "label": "计划"}, {"key": "s", "label": "花费", "format": "money"}]
    rows = [{"n": row["name"], "s": row["spend"]} for row in rows_of(data)]
    return {"blocks": [{"type": "table", "columns": columns, "rows": rows}]}


PLANS = [plans(120.5, 3400.25, 88.0), plans(19.75, 5.5), plans(), plans(61.0, 7.25, 950.5, 402.0)]
ORDERS = [
    {
        "order": {"id": "A17", "buyer": {"city": "宁波", "name": "李雷"}, "cents": 129900, "status": "paid"},
        "tags": ["急", "大件"],
    },
    {"order": {"id": "B2", "buyer": {"name": "Ann"}, "cents": 450, "status": "sent"}, "tags": []},
    {
        "order": {"id": "C33", "buyer": {"city": "杭州", "name": "韩梅"}, "cents": 70, "status": "sent"},
        "tags": ["新", "a", "b"],
    },
]
DAYS = [
    [
        {"at": "2026-02-01T08:00:00Z", "shown": 2000, "clicks": 31},
        {"at": "2026-02-02T08:00:00Z", "shown": 1700, "clicks": 45},
    ],
    [{"at": "2026-03-09T08:00:00Z", "shown": 900, "clicks": 8}],
    [{"at": f"2026-04-0{n}T08:00:00Z", "shown": 1234 * n, "clicks": 9 + n} for n in (1, 2, 3)],
]
CASES = {
    "first and count": (
        PLANS,
        lambda d: {"title": rows_of(d)[0]["name"] if rows_of(d) else "无", "n": len(rows_of(d))},
    ),
    "sum": (PLANS, lambda d: {"total": sum(row["spend"] for row in rows_of(d))}),
    "largest": (PLANS, lambda d: {"top": max(rows_of(d), key=lambda row: row["spend"], default={"name": "-"})["name"]}),
    "filtered count": (PLANS, lambda d: {"active": sum(row["on"] for row in rows_of(d))}),
    "top two": (PLANS, lambda d: [row["name"] for row in sorted(rows_of(d), key=lambda row: -row["spend"])[:2]]),
    "sentence": (PLANS, lambda d: f"共{len(rows_of(d))}个计划，花费 ¥{sum(row['spend'] for row in rows_of(d)):,.2f}"),
    "table or notice": (PLANS, table_of),
    "nested and absent": (ORDERS, lambda d: {"no": d["order"]["id"], "city": d["order"]["buyer"].get("city", "未知")}),
    "cents and tags": (ORDERS, lambda d: {"yuan": d["order"]["cents"] / 100, "tags": "、".join(d["tags"])}),
    "joined": (ORDERS, lambda d: {"line": f"{d['order']['buyer']['name']} ({d['order']['id']})"}),
    "codes": (ORDERS, lambda d: {"status": {"paid": "已付款", "sent": "已发货"}[d["order"]["status"]]}),
    "rates": (DAYS, lambda d: [{"day": row["at"][:10], "ctr": f"{row['clicks'] / row['shown']:.2%}"} for row in d]),
    "columns": (DAYS, lambda d: {"x": [row["at"][5:10] for row in d], "y": [row["clicks"] for row in d]}),
    "renamed key": (
        [{"rows": [{"a": 1}]}, {"items": [{"a": 5}, {"a": 6}]}, {"items": [{"a": 2}, {"a": 2}, {"a": 9}]}],
        lambda d: {"count": len(d.get("rows") or d["items"])},
    ),
}


def derive(pairs, kind="own", schema=None):
    scene = Scene(kind=kind, schema=schema or {})
    fit = derived(scene, [Example(input=data, expected=card) for data, card in pairs])
    return scene.program(fit.code), fit


@pytest.mark.parametrize("case", CASES)
def test_the_mapping_holds_for_an_input_that_it_has_not_seen(case):
    inputs, card_of = CASES[case]
    program, fit = derive([(data, card_of(data)) for data in inputs[:-1]])
    assert fit.unmapped == ()
    assert [engine.run(program, data, card_of(data)).failure for data in inputs] == [None] * len(inputs)


@pytest.mark.parametrize("kind", ["figures", "table", "chart", "detail", "free"])
@pytest.mark.parametrize("inputs", [PLANS, ORDERS, DAYS], ids=["plans", "orders", "days"])
def test_without_expected_cards_the_mapping_suits_the_kind(kind, inputs):
    program, _fit = derive([(data, None) for data in inputs[:-1]], kind)
    results = [engine.run(program, data) for data in inputs]
    assert [each.failure for each in results] == [None] * len(inputs)
    assert {"detail": {"facts", "list"}, "free": {"facts", "table"}}.get(kind, {kind}) >= {results[0].blocks[0].type}


def test_a_schema_of_its_own_is_filled_by_names():
    row = {"type": "object", "properties": {"name": {"type": "string"}}}
    properties = {
        "count": {"type": "integer"},
        "total_spend": {"type": "number"},
        "plans": {"type": "array", "items": row},
    }
    program, _fit = derive([(PLANS[0], None)], schema={"type": "object", "properties": properties})
    card = {"count": 2, "total_spend": 25.25, "plans": [{"name": "计划0"}, {"name": "计划1"}]}
    assert engine.run(program, PLANS[1]).card == card


def test_what_no_field_gives_is_named_and_not_memorised():
    _program, fit = derive([({"a": 3}, {"a": 3, "mood": "glad"}), ({"a": 4}, {"a": 4, "mood": "sad"})])
    assert fit.unmapped == ("mood",)
    assert "glad" not in fit.code


def test_odd_keys_and_texts_stay_text():
    key = 'a"@\n{b}\\'
    program, _fit = derive([({key: word}, {key: f'{{"{word}"}}@'}) for word in ("x1", "y22")])
    assert engine.run(program, {key: "z"}).card == {key: '{"z"}@'}


def test_a_key_that_every_example_has_is_missed_when_it_goes():
    program, _fit = derive([({"rows": [1, 2]}, {"count": 2}), ({"rows": []}, {"count": 0})])
    assert engine.run(program, {"items": [1]}).failure.cause == "missing_key"


def test_a_long_wide_list_is_mapped():
    rows = [{"name": f"n{n}", **{f"m{k}": (n * 37 + k) % 1013 + 0.5 for k in range(12)}} for n in range(600)]
    card = {"rows": [{"label": row["name"], "value": row["m7"]} for row in rows], "note": "600 rows"}
    program, _fit = derive([({"list": rows}, card)])
    assert engine.run(program, {"list": rows[:1]}).card == {"rows": card["rows"][:1], "note": "1 rows"}


def test_a_table_begins_with_what_names_its_rows():
    data = [{"roi": 1.5, "cost": 20.5, "campaign": "甲"}]
    program, _fit = derive([(data, None)], "table")
    assert [each.key for each in engine.run(program, data).blocks[0].columns] == ["campaign", "roi", "cost"]


def test_a_repair_shows_the_figures_of_the_shape_that_it_is_given():
    old, new = {"waiting": 4217, "sent": 96}, {"stats": {"queued": 12, "done": 0}}
    program, _fit = derive([(old, None), (new, None)], "figures")
    shown = [[each.value for each in engine.run(program, data).blocks[0].items] for data in (old, new)]
    assert shown == [[4217, 96], [12, 0]]
    assert engine.run(program, {"third": 1}).failure
