import pytest

from apps.core.errors import Problem
from apps.tools.rows.finding import rows_in
from apps.tools.rows.table import Aggregate, Condition, Table

ROWS = [
    {"id": "900000000000000001", "city": "Ningbo", "cost": 0.1, "day": "2026-03-02"},
    {"id": "900000000000000002", "city": "ningbo east", "cost": "1,200.20", "day": "2026-03-10"},
    {"id": "900000000000000003", "city": "Ningbo", "cost": 0.2},
    {"id": "900000000000000004", "city": "Xi'an", "cost": None, "day": "2026-02-28"},
]


def ends(table):
    return "".join(row["id"][-1] for row in table.rows)


@pytest.mark.parametrize(
    ("output", "path", "rows"),
    [
        ({"period": ["a", "b"], "data": {"list": [{"a": {"b": 1}}]}}, "", [{"a.b": 1}]),
        ({"columns": ["a", "b"], "rows": [[1, 2]]}, "", [{"a": 1, "b": 2}]),
        ({"x": {"a": 1}, "y": {"a": 2}}, "", [{"key": "x", "a": 1}, {"key": "y", "a": 2}]),
        ([{"items": [{"a": 1}]}, {"items": [{"a": 2}]}], "items", [{"a": 1}, {"a": 2}]),
        ([{"items": [1]}, {"items": [2]}], "$[1].items", [{"value": 2}]),
        ({"a": 1}, "", [{"a": 1}]),
    ],
)
def test_rows_are_found(output, path, rows):
    assert rows_in(output, path) == rows


def test_a_long_text_is_read_in_pieces_that_split_no_figure():
    text = "共123456.78元" * 200
    pieces = [row["text"] for row in rows_in({"body": text})]
    assert ("".join(pieces), sum(piece.count("123456.78") for piece in pieces)) == (text, 200)


@pytest.mark.parametrize(
    ("column", "op", "value", "found"),
    [
        ("cost", ">", "0.1", "23"),
        ("id", "=", 900000000000000002, "2"),
        ("City", "contains", "NINGBO", "123"),
        ("city", "in", ["ningbo", "Xi'an"], "134"),
        ("day", "<=", "2026-03-02", "14"),
        ("cost", "!=", None, "123"),
    ],
)
def test_filters(column, op, value, found):
    assert ends(Table(ROWS).where(Condition(column=column, op=op, value=value))) == found


def test_sorting_puts_empty_cells_last():
    assert [ends(Table(ROWS).sorted(order)) for order in ("cost", "-cost", "city,-cost")] == ["1324", "2314", "3124"]


def test_groups_are_summed_exactly_and_sorted_by_their_measure():
    table = Table(ROWS).grouped(["city"], [Aggregate(fn="sum", column="cost"), Aggregate(fn="count")]).sorted("-cost")
    assert [list(row.values()) for row in table.rows] == [
        ["ningbo east", 1200.2, 1],
        ["Ningbo", 0.3, 2],
        ["Xi'an", None, 1],
    ]


def test_mistakes_say_what_there_is():
    with pytest.raises(Problem, match="id, city, cost, day"):
        Table(ROWS).sorted("price")
    with pytest.raises(Problem, match="not numbers"):
        Table([{"a": 1}, {"a": "1.2万"}]).grouped([], [Aggregate(fn="sum", column="a")])
    with pytest.raises(Problem, match=r"data\.list"):
        rows_in({"data": {"list": []}}, "rows")
