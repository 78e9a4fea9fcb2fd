import pytest

from apps.scenes.writing.constraints import merged
from apps.scenes.writing.replies import code_in, constraints_in

CODE = "def transform(data):\n    rows = data['rows']\n\n    return {'count': len(rows)}\n"
HELPER = "def money(value):\n    return value"


@pytest.mark.parametrize(
    "answer",
    [
        f"Here it is:\n```python\n{CODE}```\nIt counts the rows.",
        f"```\n{CODE.rstrip()}```",
        f"~~~py\n{CODE}~~~".replace("\n", "\r\n"),
        f"```python\n{CODE}",
        CODE,
        f"好的，代码如下：\n\n{CODE}\n这个函数会统计行数。\nIt's short.",
        f"```json\n{{}}\n```\n```python\n{CODE}```\nTry it:\n```python\nprint(transform({{}}))\n```",
        f"```python\ndef transform(data):\n    return 1\n```\nWait, better:\n```python\n{CODE}```",
        "1. The code:\n" + "".join(f"   {line}\n" for line in f"```python\n{CODE}```".split("\n")),
    ],
)
def test_the_code_is_found_however_it_is_wrapped(answer):
    assert code_in(answer) == CODE


def test_helpers_in_their_own_fence_are_kept():
    assert code_in(f"```python\n{HELPER}\n```\nand\n```python\n{CODE}```") == f"{HELPER}\n\n\n{CODE}"


def test_an_answer_without_the_function_has_no_code():
    assert code_in("I cannot do that.\n```python\nprint(1)\n```") == ""


@pytest.mark.parametrize(
    ("answer", "constraints"),
    [
        ("Rows may be empty.\nCount the rows.", ["Rows may be empty.", "Count the rows."]),
        ("Constraints:\n1. **Rows** may be empty.\n2) Count them.\nGood luck!", ["Rows may be empty.", "Count them."]),
        ("约束如下：\n1、列表可能为空\n- 数量取行数", ["列表可能为空", "数量取行数"]),
        ("```\n- Rows may be empty.\n```", ["Rows may be empty."]),
        (f"* Check `rows` first.\n```python\n{CODE}```", ["Check rows first."]),
        (f"Check the list.\n{CODE}", ["Check the list."]),
        ("Do not read `rows[0]['name']` or data.get('a') blindly.", ["Do not read “name” or “a” blindly."]),
        ("0.5 means half (not 50).", ["0.5 means half (not 50)."]),
        (f"```\n{CODE}```", []),
    ],
)
def test_constraints_are_words_only(answer, constraints):
    assert constraints_in(answer) == constraints


def test_merging_drops_only_repetitions():
    assert merged(["Round it."], ["round  it", "Do not round it."]) == ["Round it.", "Do not round it."]
