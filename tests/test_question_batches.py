"""A regression floor for the data agent: the batches of `benchmarks/questions`, on its shop."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
SCORE = re.compile(r"^(\S+): (\d+) turns, (\d+) right .* (\d+) wrong ", re.MULTILINE)


def test_the_batches_are_mostly_right_and_each_is_hardly_ever_wrong():
    # A process of its own, since importing `benchmarks` points the environment at a scratch instance.
    command = [sys.executable, "-m", "benchmarks.questions", "-v"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600, check=False)
    report = run.stdout + run.stderr
    scores = {name: tuple(map(int, counts)) for name, *counts in SCORE.findall(run.stdout)}

    assert scores, report
    assert set(scores) == {path.stem for path in (ROOT / "benchmarks/questions/batches").glob("*.yaml")}, report
    for turns, _right, wrong in scores.values():
        assert turns >= 100, report
        assert wrong / turns <= 0.02, report
    # Idioms that only a model could read are declined, so one voice may fall below the whole.
    turns, right, _wrong = map(sum, zip(*scores.values(), strict=True))
    assert right / turns >= 0.95, report
