"""Precision and recall of the copy screen on the model-labelled lines of tests/advisor/copy."""

from benchmarks.harness import verdict
from tests.advisor.copy.labelled import report

if __name__ == "__main__":
    for name in ("tuning", "fresh"):
        for line in report(name).splitlines():
            if line.startswith(name):
                verdict(*line.split(": ", 1))
            else:
                print(line)
