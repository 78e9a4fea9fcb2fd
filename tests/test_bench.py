import json

from benchmarks.__main__ import HEAD, PAGE, benchmarks, row, with_rows
from benchmarks.harness import RESULTS, verdict


def test_only_the_modules_that_run_are_benchmarks():
    assert {"load", "footprint", "policy", "asking"} <= set(benchmarks())
    assert not {"harness", "crowd", "live", "traffic", "__main__"} & set(benchmarks())


def test_a_figure_is_kept_with_its_target(tmp_path, monkeypatch):
    monkeypatch.setenv(RESULTS, str(path := tmp_path / "results"))
    assert not verdict("slow", "5.1", 5.1, 5)
    assert verdict("right", "0.9", 0.9, 0.9, at_least=True)
    kept = [json.loads(line) for line in path.read_text().splitlines()]
    assert kept == [["slow", "5.1", "≤ 5", False], ["right", "0.9", "≥ 0.9", True]]


def test_new_rows_replace_only_those_of_their_benchmark():
    old, other, new = row("`a`", "x", "1", ""), row("`b`", "y", "2", ""), row("`a`", "x", "3", "")
    assert with_rows(f"Top\n{HEAD}{old}{old}{other}\nRest\n", [new]) == f"Top\n{HEAD}{new}{other}\nRest\n"
    assert PAGE.read_text(encoding="utf-8").count(HEAD) == 1
