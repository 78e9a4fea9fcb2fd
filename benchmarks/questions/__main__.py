import json
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter
from pathlib import Path
from typing import Any

from yaml import YAMLError

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from benchmarks import questions
from benchmarks.harness import instance
from benchmarks.harness import verdict as report
from benchmarks.questions import shop
from benchmarks.questions.batch import FOLDER, Turn, read
from benchmarks.questions.run import converse, load_shop
from benchmarks.questions.scoring import Verdict, is_table, judge

MIN_RIGHT, MAX_WRONG = 0.9, 0.02
VERDICTS: tuple[Verdict, ...] = ("right", "declined", "wrong")


def score(member: Member, account: AdAccount, name: str, batch: list[list[Turn]], verbose: bool) -> Counter[Verdict]:
    counts: Counter[Verdict] = Counter()
    for turns in batch:
        asks = [turn.ask for turn in turns]
        for number, (turn, envelope) in enumerate(zip(turns, converse(member, account, asks), strict=True)):
            output = json.loads(envelope.model_dump_json(include={"output"}))["output"]
            verdict = judge(turn.tables, envelope.status, output)
            counts[verdict] += 1
            if verbose and verdict != "right":
                print(f"{verdict.upper()}: {turn.ask}")
                for ask in asks[:number]:
                    print(f"  after     {ask}")
                print_expected(turn)
                print(f"  read as   {envelope.additionalOutput.rewriteInput}")
                print(f"  {envelope.status:9} {' '.join(envelope.additionalOutput.text.split())[:400]}")
                for part in output.get("parts") or ([output] if is_table(output) else []):
                    print_table(part["period"], part["rows"])
                print()
    total = counts.total()
    figures = ", ".join(f"{counts[verdict]} {verdict} ({counts[verdict] / total:.1%})" for verdict in VERDICTS)
    print(f"{name}: {total} turns, {figures}", flush=True)
    return counts


def print_expected(turn: Turn) -> None:
    print(f"  expected  {turn.expectation}")
    for table in turn.tables:
        print_table(table.period, table.rows)


def print_table(period: Any, rows: list[dict[str, Any]]) -> None:
    first = json.dumps(rows[:3], ensure_ascii=False, default=lambda value: round(float(value), 4))
    print(f"            {period[0]}..{period[1]}, rows: {len(rows)} {first}")


def main() -> bool:
    parser = ArgumentParser(
        "python -m benchmarks.questions", description=questions.__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    parser.add_argument("batches", nargs="*", metavar="BATCH")
    parser.add_argument("-v", "--verbose", action="store_true")
    parser.add_argument("--names", action="store_true")
    parser.add_argument("--expected", action="store_true")
    options = parser.parse_args()
    if options.names:
        print(shop.description())
        return True
    known = {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}
    paths = [known.get(name.removesuffix(".yaml"), Path(name)) for name in options.batches or known]
    try:
        batches = [(path.stem, read(path)) for path in paths]
    except (OSError, ValueError, YAMLError) as error:
        parser.error(str(error))
    if options.expected:
        for turn in (turn for _, batch in batches for turns in batch for turn in turns):
            print(turn.ask)
            print_expected(turn)
        return True
    with instance() as member:
        account = load_shop(member)
        scores = {name: score(member, account, name, batch, options.verbose) for name, batch in batches}
    right, wrong = ({name: each[kind] / each.total() for name, each in scores.items()} for kind in ("right", "wrong"))
    least, most = min(right.values()), max(wrong.values())
    return all(
        [
            report("the least share of a batch that is right", f"{least:.3f}", least, MIN_RIGHT, at_least=True),
            report("the greatest share of a batch that is wrong", f"{most:.3f}", most, MAX_WRONG),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
