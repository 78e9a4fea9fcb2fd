from datetime import UTC, datetime

import pytest

from apps import sandbox
from apps.core.errors import Problem, TooLarge

QUICK = sandbox.Limits(seconds=0.2, result_bytes=2048, printed=100)


def run(body, *arguments, functions=None, at=None):
    code = "def f(*given):\n" + "".join(f"    {line}\n" for line in body.splitlines())
    return sandbox.run(code, "f", arguments, functions, QUICK, at)


def test_values_go_in_and_come_out_as_json():
    outcome = run(
        "import datetime, decimal\nprint('好', given[1])\n"
        "return [given[0], datetime.date(2026, 1, 2), decimal.Decimal('1.5'), {2, 1}, float('nan'), 'a\\0b', 10**20]",
        {"名": [None, True]},
        7,
    )
    assert outcome == sandbox.Outcome([{"名": [None, True]}, "2026-01-02", 1.5, [1, 2], None, "ab", 10**20], "好 7\n")


@pytest.mark.parametrize(
    ("body", "kind", "line"),
    [
        ("x = {}\nreturn x['key']", "KeyError", 3),
        ("x = 1\ny = (", "SyntaxError", 4),
        ("return 'x' * 10**10", "MemoryError", 2),
        ("return f()", "RecursionError", 2),
        ("return open('notes.txt').read()", "PermissionError", 2),
        ("import socket", "ModuleNotFoundError", 2),
        ("import os\nreturn os.environ", "RuntimeError", 3),
        ("return f", "TypeError", None),
        ("return 'x' * 3000", "ValueError", None),
        ("x = []\nfor _ in range(100):\n    x = [x]\nreturn x", "ValueError", None),
    ],
)
def test_a_fault_has_its_kind_and_line(body, kind, line):
    fault = run(body).fault
    assert (fault.kind, fault.line) == (kind, line)


def test_an_endless_loop_is_stopped_and_its_printing_cut():
    outcome = run("while True:\n    print('more')")
    assert (outcome.fault.kind, outcome.fault.is_limit, len(outcome.printed)) == ("TimeoutError", True, 100)


def test_a_small_object_that_stands_for_an_enormous_one_is_stopped():
    assert run("x = [1]\nfor _ in range(60):\n    x = [x, x]\nreturn x").fault.is_limit


def test_nothing_is_left_for_the_next_run():
    sandbox.run("kept = 1\ndef f():\n    return kept", "f", [])
    assert run("return kept").fault.kind == "NameError"


def test_with_a_fixed_moment_a_run_repeats_itself():
    body = "import random, datetime, time\ntime.sleep(3600)\nreturn [random.random(), datetime.datetime.now().year]"
    first, second = (run(body, at=datetime(2020, 1, 2, tzinfo=UTC)).value for _ in range(2))
    assert first == second
    assert first[1] == 2020


def test_a_hosts_refusal_can_be_caught_and_anything_else_cannot():
    calls = []

    def ask(kind):
        calls.append(kind)
        raise Problem("No.") if kind == "refused" else KeyError("ours")

    body = "for _ in range(3):\n  try:\n    ask(given[0])\n  except BaseException as e:\n    s = str(e)\nreturn s"
    assert run(body, "refused", functions={"ask": ask}).value == "No."
    with pytest.raises(KeyError):
        run(body, "broken", functions={"ask": ask})
    assert calls.count("broken") == 1


def test_a_check_finds_what_is_wrong_before_any_call():
    assert sandbox.check("def f():\n    return 1 / 0", "f") is None
    assert "define the function f" in str(sandbox.check("def g():\n    pass", "f"))
    assert str(sandbox.check("\nimport requests", "f")).startswith("Line 2: ModuleNotFoundError")
    with pytest.raises(TooLarge):
        sandbox.check("#" * (sandbox.MAX_CODE + 1), "f")
