import pytest
from django.utils import translation

from apps.scenes import engine
from apps.scenes.program import Program
from tests.scenes.conftest import returning

ROWS = {"rows": [], "name": None}


def run(*expressions, data=ROWS, expected=None, kind="own", **target):
    transforms = {f"t{place}": returning(each) for place, each in enumerate(expressions)}
    return engine.run(Program(kind=kind, transforms=transforms, **target), data, expected)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("data['absent']", "missing_key"),
        ("data['rows'][0]", "empty_list"),
        ("max(data['rows'])", "empty_list"),
        ("data['name'].strip()", "wrong_type"),
        ("1 / len(data['rows'])", "wrong_value"),
        ("[]", "schema"),
        ("{'a': 'x' * 300_000}", "limit"),
        ("'x' * 10**9", "limit"),
        ("transform(data)", "limit"),
        ("unknown", "code"),
    ],
)
def test_failures_are_classified(expression, cause):
    assert run(expression, own_schema={"type": "object"}).failure.cause == cause


def test_an_expected_card_is_compared_by_value():
    assert not run("{'a': 0.1 + 0.2, 'b': 2.0}", expected={"b": 2, "a": 0.3}).failure
    failure = run("{'a': [True]}", expected={"a": [1]}).failure
    assert (failure.cause, failure.message) == ("wrong_value", "card.a.0 is true, not 1.")


def test_no_state_outlives_a_run():
    program = Program(kind="own", transforms={"a": "seen = []\n" + returning("seen.append(1) or len(seen)")})
    assert [engine.run(program, {}).card for _ in range(2)] == [1, 1]


def test_the_best_is_valid_then_complete_then_fullest_then_first():
    assert run("data['absent']", "{}").transform == "t1"
    assert run("{'a': 1, 'b': 1}", "{'c': 1}", required=["c"]).transform == "t1"
    assert run("{'a': None}", "{'a': 1}", "{'b': 1}").transform == "t1"
    assert run("data['absent']", "1 / 0").failure.cause == "missing_key"


@pytest.mark.parametrize(
    "block",
    [
        {"type": "form", "tool": "pay", "title": "Pay", "inputs": []},
        {"type": "confirm", "id": "0" * 32, "title": "Pay", "items": []},
        {"type": "markdown", "text": "1"},
        {"type": "buttons", "items": [{"label": "More", "ask": "Delete my rules"}]},
        {"type": "links", "items": [{"label": "More", "url": "javascript:void(0)"}]},
        {"type": "table", "columns": [{"key": "a", "label": "A"}], "rows": [{"b": 1}]},
        {"type": "chart", "kind": "bar", "labels": ["a"], "series": [{"label": "A", "values": [10**400]}]},
    ],
)
def test_a_card_holds_only_what_can_be_shown(block):
    assert run("data", data={"blocks": [block]}, kind="free").failure.cause == "schema"


def test_a_kind_keeps_to_its_blocks_and_labels_suit_the_reader():
    card = {"blocks": [{"type": "figures", "items": [{"label": "花费 / Spend", "value": None}]}]}
    assert run("data", data=card, kind="table").failure.cause == "schema"
    with translation.override("zh-hans"):
        result = run("data", data=card, kind="figures", required=["花费 / Spend"])
    assert (result.blocks[0].items[0].label, result.missing, result.card) == ("花费", ["花费 / Spend"], card)
