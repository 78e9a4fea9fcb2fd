"""Code that judges a replay. To add a scorer, write a function under `@scorer`."""

import json
import logging
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise
from pydantic import JsonValue

from apps.core.errors import Problem
from apps.core.outages import reraise_outage
from apps.core.punctuation import colon
from apps.evaluation.scoring.arguments import fits
from apps.evaluation.scoring.expectation import Expectation, ExpectedCall
from apps.evaluation.scoring.phrases import says
from apps.evaluation.scoring.replay import Replayed
from apps.sandbox import running as sandbox
from apps.tools.checking import misfits
from apps.traces.models import Route, Status

log = logging.getLogger(__name__)

CHECK = "check"
LONGEST_REASON = 1000


@dataclass(frozen=True)
class Score:
    metric: str
    # None is unscored: the scorer broke, or the question could not be asked.
    passed: bool | None
    # The share of it that was met, from 0 to 1.
    value: float | None
    reason: str


# The share met, and why. None when the expectation says nothing of this metric.
Judgement = tuple[float, str] | None
Judge = Callable[[Expectation, Replayed], Judgement]


@dataclass(frozen=True)
class Scorer:
    label: StrOrPromise
    judge: Judge
    # It reads the answer, and not only the way to it.
    needs_answer: bool


SCORERS: dict[str, Scorer] = {}


def scorer(label: StrOrPromise, needs_answer: bool = True) -> Callable[[Judge], Judge]:
    """The function's name is the metric's."""

    def register(judge: Judge) -> Judge:
        SCORERS[judge.__name__] = Scorer(label, judge, needs_answer)
        return judge

    return register


def score(expectation: Expectation, replayed: Replayed, metrics: Iterable[str] | None = None) -> list[Score]:
    """One score for each metric that the expectation speaks of. `status` is always among them."""
    if replayed.obstacle:
        return [Score("status", None, None, replayed.obstacle)]
    chosen = SCORERS if metrics is None else {"status", *metrics}
    return [found for name in SCORERS if name in chosen and (found := score_by(name, expectation, replayed))]


def score_by(metric: str, expectation: Expectation, replayed: Replayed) -> Score | None:
    try:
        judgement = SCORERS[metric].judge(expectation, replayed)
    except Problem as problem:
        return Score(metric, None, None, str(problem)[:LONGEST_REASON])
    except Exception as fault:
        reraise_outage()
        log.exception("The scorer %s broke", metric)
        return Score(metric, None, None, _("The scorer broke: %(cause)s") % {"cause": type(fault).__name__})
    if judgement is None:
        return None
    if replayed.was_held_back and SCORERS[metric].needs_answer:
        return Score(metric, None, None, _("This would change something, which a replay never does."))
    value, reason = judgement
    return Score(metric, value == 1, float(value), reason[:LONGEST_REASON])


def verdict(scores: Iterable[Score]) -> bool | None:
    """Any failure fails it. Otherwise anything unscored leaves it unscored."""
    outcomes = {each.passed for each in scores}
    return False if False in outcomes else True if outcomes == {True} else None


def quoted(phrases: Iterable[str]) -> str:
    return _(", ").join(f"“{each}”" for each in phrases)


def compared(found: StrOrPromise, wanted: StrOrPromise) -> str:
    return _("Got “%(found)s”, and expected “%(wanted)s”.") % {"found": found, "wanted": wanted}


@scorer(gettext_lazy("Outcome"))
def status(expectation: Expectation, replayed: Replayed) -> Judgement:
    wanted = [expectation.status] if expectation.status else [Status.SUCCESS, Status.WAITING]
    found = Status(replayed.status).label
    return (1, str(found)) if replayed.status in wanted else (0, compared(found, Status(wanted[0]).label))


@scorer(gettext_lazy("Route"), needs_answer=False)
def route(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not (expectation.route and replayed.trace):
        return None
    found, wanted = Route(replayed.trace.route), Route(expectation.route)
    if found != wanted:
        return 0, compared(found.label, wanted.label)
    return 1, _("It took the route “%(route)s”.") % {"route": found.label}


@scorer(gettext_lazy("Tools"), needs_answer=False)
def tools(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not (wanted := list(dict.fromkeys(each.name for each in expectation.tools))):
        return None
    called = list(dict.fromkeys(each.name for each in replayed.calls))
    if missing := [each for each in wanted if each not in called]:
        facts = {"missing": quoted(missing), "called": quoted(called) or "–"}
        return 1 - len(missing) / len(wanted), _("Did not call %(missing)s. Called: %(called)s") % facts
    return 1, _("Called %(tools)s.") % {"tools": quoted(wanted)}


@scorer(gettext_lazy("Arguments"), needs_answer=False)
def arguments(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not (wanted := [each for each in expectation.tools if each.arguments]):
        return None
    misses = [miss for each in wanted if (miss := miss_of(each, replayed))]
    return 1 - len(misses) / len(wanted), " ".join(misses) or _("The arguments are as expected.")


def miss_of(wanted: ExpectedCall, replayed: Replayed) -> str:
    given = [each.arguments for each in replayed.calls if each.name == wanted.name]
    if any(fits(wanted.arguments, each) for each in given):
        return ""
    found = json.dumps(given[-1], ensure_ascii=False)[:400] if given else "–"
    return colon(wanted.name, compared(found, json.dumps(wanted.arguments, ensure_ascii=False)))


@scorer(gettext_lazy("Required phrases"))
def must_contain(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not (wanted := expectation.must_contain):
        return None
    if missing := [each for each in wanted if not says(replayed.text, each)]:
        return 1 - len(missing) / len(wanted), _("The answer lacks %(phrases)s.") % {"phrases": quoted(missing)}
    return 1, _("The answer has %(phrases)s.") % {"phrases": quoted(wanted)}


@scorer(gettext_lazy("Forbidden phrases"))
def must_not_contain(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not (banned := expectation.must_not_contain):
        return None
    if found := [each for each in banned if says(replayed.text, each)]:
        return 1 - len(found) / len(banned), _("The answer has %(phrases)s.") % {"phrases": quoted(found)}
    return 1, _("The answer has no forbidden phrase.")


@scorer(gettext_lazy("Output schema"))
def schema(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not (expectation.output_schema and replayed.envelope):
        return None
    causes = misfits(replayed.envelope.model_dump(mode="json", include={"output"})["output"], expectation.output_schema)
    return (0, causes) if causes else (1, _("The output fits the schema."))


@scorer(gettext_lazy("Latency"))
def latency(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not (expectation.max_latency_ms and replayed.trace):
        return None
    facts = {"took": replayed.trace.duration_ms, "limit": expectation.max_latency_ms}
    return facts["took"] <= facts["limit"], _("It took %(took)d ms, of %(limit)d allowed.") % facts


@scorer(pgettext_lazy("scorer", "Code"))
def code(expectation: Expectation, replayed: Replayed) -> Judgement:
    if not expectation.code:
        return None
    outcome = sandbox.run(expectation.code, CHECK, [seen_by_code(replayed)])
    if outcome.fault and outcome.fault.kind == "AssertionError":
        return 0, str(outcome.fault)
    if outcome.fault:
        raise Problem(_("The scorer broke: %(cause)s") % {"cause": outcome.fault})
    match outcome.value:
        case bool(passed):
            return passed, f"{CHECK}(answer) → {passed}"
        case [bool(passed), str(reason)]:
            return passed, reason or f"{CHECK}(answer) → {passed}"
    raise Problem(_("The function check must return True or False, alone or with a reason."))


def seen_by_code(replayed: Replayed) -> JsonValue:
    assert replayed.envelope
    assert replayed.trace
    return {
        "question": replayed.trace.input,
        "text": replayed.text,
        "status": replayed.status,
        "route": replayed.trace.route,
        "output": replayed.envelope.model_dump(mode="json", include={"output"})["output"],
        "calls": [asdict(each) for each in replayed.calls],
        "duration_ms": replayed.trace.duration_ms,
    }
