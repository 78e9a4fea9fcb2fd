"""How often the check of figures passes an invented one, how often it passes a true one, and how long it takes."""

from collections.abc import Iterator
from random import Random
from time import process_time
from typing import Any

from apps.agents.figures.sources import Origin, Sources
from benchmarks.harness import sized, verdict

Row = dict[str, Any]
SUMMED = ("spend", "clicks", "orders", "revenue")
# Rows in the result, and rows shown to the model.
SIZES = [(1, 1), (5, 5), (20, 20), (60, 60), (10_000, 5)]


def report(random: Random, size: int) -> list[Row]:
    def row(number: int) -> Row:
        spend, clicks = round(random.uniform(50, 5000), 2), random.randint(20, 4000)
        revenue = round(spend * random.uniform(0.5, 6), 2)
        counts = {"clicks": clicks, "orders": random.randint(1, 90)}
        return {"campaign": f"计划{number}号", "spend": spend, "revenue": revenue, "ctr": random.random() / 10} | counts

    return [row(number) for number in range(size)]


def invented(random: Random, rows: list[Row]) -> Iterator[tuple[str, str]]:
    name = random.choice(rows)["campaign"]
    yield "two digits", f"{name}有{random.randint(10, 99)}单。"
    yield "three or four digits", f"{name}有{random.randint(100, 9999)}次点击。"
    yield "money", f"{name}花费{random.uniform(10, 20_000):,.2f}元。"
    verb = random.choice(["增长", "占", "为"])
    yield "whole percent", f"{name}{verb}{random.randint(1, 99)}%。"
    yield "percent to 0.1", f"{name}{verb}{random.uniform(1, 99):.1f}%。"


def true(random: Random, rows: list[Row]) -> Iterator[str]:
    a, key = random.choice(rows), random.choice(SUMMED)
    yield f"{a['campaign']}为{a[key]:,.0f}。"
    yield f"{a['campaign']}的ROI为{a['revenue'] / a['spend']:.2f}。"
    if len(rows) > 1:
        b, total = random.choice([row for row in rows if row is not a]), sum(row[key] for row in rows)
        yield f"{a['campaign']}与{b['campaign']}相差{abs(a[key] - b[key]):,.2f}。"
        yield f"{a['campaign']}较{b['campaign']}变化{a[key] / b[key] - 1:+.1%}。"
        yield f"{a['campaign']}占{a[key] / total:.1%}。"
        yield f"合计{total:,.2f}，平均{total / len(rows):,.2f}。"


def measure(size: int, shown: int, reports: int, draws: int) -> dict[str, float]:
    """The share of each kind of sentence that passes, and the longest check in milliseconds of CPU."""
    random, longest = Random(size), 0.0
    passed: dict[str, list[bool]] = {}
    for _ in range(reports):
        rows: Any = report(random, size)
        sources = Sources()
        sources.add(Origin("report", 1), {"rows": rows})
        sources.show(Origin("report", 1), {"rows": rows[:shown]})
        for _ in range(draws):
            for kind, text in [
                *invented(random, rows[:shown]),
                *(("true", each) for each in true(random, rows[:shown])),
            ]:
                began = process_time()
                passed.setdefault(kind, []).append(not sources.check(text).unsourced)
                longest = max(longest, process_time() - began)
    return {kind: sum(each) / len(each) for kind, each in passed.items()} | {"longest ms": longest * 1000}


if __name__ == "__main__":
    for size, shown in SIZES:
        found = measure(size, shown, *((2, sized(100, 2)) if size > 100 else (20, sized(20, 1))))
        print({kind: round(each, 3) for kind, each in found.items()})
        longest, right = found.pop("longest ms"), found.pop("true")
        label = f"{size:,} rows, {shown} shown: true figures passed; invented ones of the worst kind; the longest check"
        verdict(label, f"{right:.1%}; {max(found.values()):.1%}; {longest:.0f} ms")
