"""Runs each benchmark in a process of its own, and prints every figure beside its target."""

import json
import os
import platform
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from pkgutil import iter_modules
from tempfile import NamedTemporaryFile

from benchmarks.harness import RESULTS, TOY

FOLDER = Path(__file__).parent
PAGE = FOLDER.parent / "docs/performance.md"
HEAD = "| Benchmark | Measures | Result | Target |\n|---|---|--:|--:|\n"
MISSED = "**missed**"


def benchmarks() -> list[str]:
    """The modules that can be run."""
    return [
        each.name
        for each in iter_modules([str(FOLDER)])
        if each.name != "__main__"
        and (each.ispkg or "__main__" in (FOLDER / f"{each.name}.py").read_text(encoding="utf-8"))
    ]


def machine() -> str:
    about = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", about.read_text()) if about.exists() else None
    return f"{os.cpu_count()} cores of {named[1] if named else platform.machine()}"


def row(*cells: str) -> str:
    return "| " + " | ".join(each.replace("|", "\\|") for each in cells) + " |\n"


def run(name: str, toy: bool) -> list[str]:
    """Its rows of the table."""
    print(f"\n== {name}", flush=True)
    load, began = os.getloadavg()[0], time.monotonic()
    with NamedTemporaryFile("r", encoding="utf-8") as results:
        environment = os.environ | {RESULTS: results.name, TOY: "1" if toy else ""}
        code = subprocess.call([sys.executable, "-m", f"benchmarks.{name}"], cwd=FOLDER.parent, env=environment)
        figures = [json.loads(line) for line in results]
    rows = [
        row(f"`{name}`", label, shown, target if met else f"{target}, {MISSED}")
        for label, shown, target, met in figures
    ]
    # A miss ends it with 1, and so does an exception, which may come after a miss.
    if code and all(met for *_rest, met in figures):
        rows.append(row(f"`{name}`", "it broke off", f"exit code {code}", MISSED))
    conditions = f"its run, on {machine()}, from a load average of {load:.1f}"
    return [*rows, row(f"`{name}`", conditions, f"{time.monotonic() - began:.0f} s", "")]


def with_rows(page: str, rows: list[str]) -> str:
    """The page, with these in place of its table's rows for the same benchmarks."""

    def name(line: str) -> str:
        return line.split("|")[1]

    before, after = page.split(HEAD, 1)
    table, _, rest = after.partition("\n\n")
    kept = [f"{line}\n" for line in table.splitlines() if name(line) not in map(name, rows)]
    return f"{before}{HEAD}{''.join(sorted([*kept, *rows], key=name))}\n{rest}"


def main() -> bool:
    known = benchmarks()
    parser = ArgumentParser("make bench ARGS=", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)}; all by default")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--toy", action="store_true", help="at sizes that only show whether they run")
    choice.add_argument("--write", action="store_true", help="put the figures into docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no {', '.join(sorted(unknown))}. Choose from {', '.join(known)}.")
    rows = []
    for name in options.names or known:
        rows += (own := run(name, options.toy))
        if options.write:
            PAGE.write_text(with_rows(PAGE.read_text(encoding="utf-8"), own), encoding="utf-8")
    missed = sum(MISSED in each for each in rows)
    print(f"\n{HEAD}{''.join(rows)}\nTargets missed: {missed}")
    return not missed


if __name__ == "__main__":
    sys.exit(not main())
