"""Precision and recall of the copy screen on the model-labelled lines of tests/advisor/copy."""

from tests.advisor.copy.labelled import report

if __name__ == "__main__":
    for name in ("tuning", "fresh"):
        print(report(name))
