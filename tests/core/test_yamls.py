import json

import pytest

from apps.core.errors import Problem, TooLarge
from apps.core.yamls import parse_yaml, read_yaml, write_yaml

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
STAIRS = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [[[[*a{n - 1}]]]]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[no, on, Y, 2026-01-01, 007, 1:30, 1_000, =]", ["no", "on", "Y", "2026-01-01", "007", "1:30", "1_000", "="]),
        ("[true, False, ~, 1e3, -0.5, 123456789012345678]", [True, False, None, 1000.0, -0.5, 123456789012345678]),
        ("['1', !!str 1, .inf, 1e999]", ["1", "1", ".inf", "1e999"]),
        ("{200: a, true: b, 1.10: c}", {"200": "a", "true": "b", "1.10": "c"}),
        ("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}}),
        ('{\n\t"a": "\\ud83d\\ude00\\u0000"\n}', {"a": "😀"}),
        ("!!python/object/apply:int ['1']", ["1"]),
        ("---\na: 1\n---\n", {"a": 1}),
        ("# nothing", None),
    ],
)
def test_values_are_those_of_json(text, value):
    assert json.dumps(read_yaml(text.encode())) == json.dumps(value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_encodings(encoding):
    assert read_yaml("名称: 查库存\r\n".encode(encoding)) == {"名称": "查库存"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("名:\r\n\tb: 2", "Line 2: indent with spaces"),
        ("a: 1\na: 2", "Line 2: “a” is given twice"),
        ("a: &a [*a]", "alias"),
        ("a: {{name}}", "must be text"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a: \x01", "control characters"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_yaml(text)


@pytest.mark.parametrize("text", [BOMB, STAIRS, "[" * 100], ids=["aliases", "nested aliases", "brackets"])
def test_a_small_file_cannot_stand_for_a_huge_one(text):
    with pytest.raises(TooLarge):
        parse_yaml(text)


def test_what_an_alias_repeats_is_not_shared():
    value = parse_yaml("a: &a {x: []}\nb: *a")
    value["b"]["x"].append(1)
    assert value["a"] == {"x": []}


def test_what_is_written_reads_the_same():
    texts = ["no", "1e3", "+1", "1.", "007", "~", "", " a", "a \nb\n\n", "\ta\n b", "a\r\nb", "a\x85b\n", "😀", "<<"]
    value = {"texts": texts, "<<": {"a": 1}, "1": [1e17, 1.0, 1, True, None], "code": "def f():\n\treturn 1 \n"}
    written = write_yaml(value)
    assert json.dumps(parse_yaml(written)) == json.dumps(value)
    assert "code: |\n  def f():\n" in written
