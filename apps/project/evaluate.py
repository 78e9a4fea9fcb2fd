"""`adsteward eval`: run an evaluation, and say with the exit status whether it was good enough."""

import argparse
import json
import os
import sys
import time
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from apps.core.errors import Problem
from apps.project.evaluating import Instance, Json, Wanted, local, remote
from apps.project.terminal import CannotStart, say

PASSED, BELOW, NO_VERDICT = 0, 1, 2
POLL_SECONDS = 0.5
MARKS = {"failed": "FAIL", "loss": "LOSS", "broken": "JUDGE", "skipped": "SKIP"}


def share(text: str) -> float:
    try:
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError("give a share from 0 to 1, such as 0.9 or 90%")
    return value


def number(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError("give a whole number")
    return int(text)


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.epilog = "Exits with 0 at or above the threshold, 1 below it, and 2 with no score or too few cases scored."
    what = command.add_mutually_exclusive_group(required=True)
    what.add_argument("--task", default="", metavar="NAME", help="a stored task, by name or id")
    what.add_argument("--dataset", default="", metavar="NAME", help="by name or id, or golden, or regression")
    what.add_argument("--file", type=Path, help="cases in CSV, XLSX or JSONL")
    command.add_argument("--threshold", type=share, help="(default: the task's, or else 1, and 0.5 for A/B)")
    command.add_argument(
        "--max-unscored", type=share, metavar="SHARE", help="of cases that may be broken or skipped (default: a fifth)"
    )
    command.add_argument("--configuration", type=number, metavar="VERSION", help="(default: the task's)")
    command.add_argument("--account", default="", metavar="NAME", help="the ad account, with --dataset or --file")
    command.add_argument("--today", default="", metavar="YYYY-MM-DD", help="the date, with --dataset or --file")
    where = command.add_mutually_exclusive_group()
    where.add_argument("--org", default="", metavar="NAME", help="needed if this instance has several")
    where.add_argument("--url", help="of another instance. Put an operator's key in ADSTEWARD_KEY")
    command.add_argument("--key", default="", help="in place of ADSTEWARD_KEY, though other processes can see it")
    command.add_argument("--timeout", type=number, default=3600, metavar="SECONDS", help="(default: %(default)s)")
    command.add_argument("--json", action="store_true", help="print the report and every case as JSON")


def evaluate(options: argparse.Namespace) -> int:
    try:
        wanted = Wanted(
            options.task, options.dataset, options.file, options.configuration, options.account, options.today
        )
        key = (options.key or os.environ.get("ADSTEWARD_KEY", "")).strip()
        with local(options.org) if options.url is None else remote(options.url, key) as instance:
            started = instance.start(wanted)
            if started["ignored"]:
                print(printable(f"Ignored in the file: {', '.join(started['ignored'])}"), file=sys.stderr)
            run_id = started["run_id"]
            report = finished(instance, run_id, options.timeout)
            ending = Ending(report, instance.results(run_id), options.threshold, options.max_unscored)
    except (CannotStart, Problem) as error:
        print(error, file=sys.stderr)
        if options.json:
            say(json.dumps({"passed": False, "score": None, "error": str(error)}))
        return NO_VERDICT
    except Exception:
        # Python would exit with 1, which here means a low score.
        traceback.print_exc()
        return NO_VERDICT
    say(json.dumps(ending.as_json(), indent=2) if options.json else printable("\n".join(ending.lines())))
    return ending.status


def finished(instance: Instance, run_id: str, timeout: int) -> Json:
    deadline = time.monotonic() + timeout
    try:
        while (report := instance.report(run_id))["state"] == "running":
            if time.monotonic() > deadline:
                instance.cancel(run_id)
                raise CannotStart(f"{report['name']} did not finish in {timeout} s, and was cancelled.")
            time.sleep(POLL_SECONDS)
    except KeyboardInterrupt:
        instance.cancel(run_id)
        raise
    if report["state"] == "waiting":
        raise CannotStart(f"{report['name']} waits for annotators, so it has no score yet.")
    if report["state"] != "finished":
        raise CannotStart(f"{report['name']} {'failed' if report['error'] else 'was cancelled'}. {report['error']}")
    return report


def printable(text: str) -> str:
    """A case's text must not steer the terminal, nor fail on one that lacks its characters."""
    kept = "".join(each if each == "\n" or each.isprintable() else " " for each in text)
    encoding = sys.stdout.encoding or "utf-8"
    return kept.encode(encoding, "replace").decode(encoding)


def on_one_line(text: str) -> str:
    return " ".join(text.split())[:300]


def rate(given: Json) -> str:
    if given["value"] is None:
        return "not scored"
    counted = f"{given['passed']:g} of {given['scored']}"
    return f"{given['value']:.1%} ({counted}; 95% interval {given['low']:.1%} to {given['high']:.1%})"


@dataclass(frozen=True)
class Ending:
    report: Json
    results: list[Json]
    given_threshold: float | None
    max_unscored: float | None

    @property
    def is_partial(self) -> bool:
        if self.max_unscored is None:
            return bool(self.report["is_partial"])
        return bool(round(self.report["unscored"] / self.report["total"] - self.max_unscored, 9) > 0)

    @property
    def threshold(self) -> float:
        usual = 0.5 if self.report["comparison"] else 1.0
        return float(next(each for each in (self.given_threshold, self.report["threshold"], usual) if each is not None))

    @property
    def status(self) -> int:
        if (score := self.report["score"]) is None:
            return NO_VERDICT
        # 7% is not quite 7 / 100 in binary.
        if round(score - self.threshold, 9) < 0:
            return BELOW
        return NO_VERDICT if self.is_partial else PASSED

    @property
    def verdict(self) -> str:
        if self.report["score"] is None:
            return "Nothing was scored."
        if self.status == NO_VERDICT:
            counted = f"{self.report['unscored']} of {self.report['total']}"
            return f"No verdict: {counted} cases were not scored. Mend them, or allow it with --max-unscored."
        return f"{'Passed' if self.status == PASSED else 'Below the threshold'} (threshold {self.threshold:.1%})."

    def as_json(self) -> dict[str, Any]:
        ending = {"passed": self.status == PASSED, "verdict": self.verdict, "threshold": self.threshold}
        return self.report | ending | {"results": self.results}

    def lines(self) -> list[str]:
        report, counts = self.report, self.report["counts"]
        pinned = f"dataset v{report['dataset_version']}, configuration v{report['configuration']}, {report['today']}"
        lines = [f"{report['name']} ({pinned})", ""]
        for each in self.results:
            if mark := MARKS.get(each["outcome"]):
                news = " (broke since the run before)" if each["change"] == "broke" else ""
                lines += [f"{mark:5} {on_one_line(each['question'])}{news}", f"      {on_one_line(each['reason'])}"]
        for metric in report["metrics"]:
            other = f", B {rate(metric['rate_b'])}" if metric["rate_b"] else ""
            lines.append(f"{metric['name']:18}{'A ' if other else ''}{rate(metric['rate'])}{other}")
        if paired := report["comparison"]:
            record = f"{paired['wins']} wins, {paired['ties']} ties, {paired['losses']} losses"
            lines.append(f"B (v{report['configuration_b']}) against A: {record}; p = {paired['p_value']:.3g}")
        if report["judge_models"]:
            lines.append(f"Judged by a model: {', '.join(report['judge_models'])}")
        if counts["broken"] or counts["skipped"]:
            lines.append(f"Left out: {counts['broken']} whose judge broke, {counts['skipped']} not scored")
        if report["previous_id"]:
            lines.append(f"Since the run before: {report['broke']} broke, {report['mended']} mended")
        lines += ["", f"Score: {rate(report['overall'])}", self.verdict]
        return [*lines, f"Report: {report['url']}"]
