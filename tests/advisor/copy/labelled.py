"""A row is `+` or `-` and a line, judged for restricted words; or that, `<=` and facts, judged for claims not given."""

from dataclasses import dataclass
from pathlib import Path

from apps.advisor.copy.screen.checking import Screen
from apps.advisor.copy.screen.terms import shipped


@dataclass(frozen=True)
class Outcome:
    row: str
    kind: str
    expected: bool
    flagged: bool


def outcomes(name: str) -> list[Outcome]:
    found = []
    for row in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines():
        if row.startswith(("+", "-")):
            line, _mark, facts = row[2:].partition(" <= ")
            kind, flags = "fact" if facts else "term", Screen(list(shipped().values()), facts).flags(line)
            found.append(Outcome(row, kind, row[0] == "+", any(each.kind == kind for each in flags)))
    return found


def report(name: str) -> str:
    rows, everything = [], outcomes(name)
    for kind in ("term", "fact"):
        own = [each for each in everything if each.kind == kind]
        right = sum(each.expected and each.flagged for each in own)
        flagged, expected = sum(each.flagged for each in own), sum(each.expected for each in own)
        rows.append(f"{name}, {kind}: {len(own)} lines, precision {right}/{flagged}, recall {right}/{expected}")
        rows += [f"    {each.row}" for each in own if each.expected != each.flagged]
    return "\n".join(rows)
