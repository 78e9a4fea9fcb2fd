"""One case of a run: asked, checked by code, and then put to the judge."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from apps.configuration.reading import configured
from apps.core.text import storable_json
from apps.evaluation.cases.frozen import freeze
from apps.evaluation.cases.masking import mask
from apps.evaluation.datasets.models import Dataset, Item
from apps.evaluation.datasets.replaying import replay_item
from apps.evaluation.runs.judging import JudgeBroke, ModelJudge
from apps.evaluation.runs.models import Judge, Method, Outcome, Result, Run
from apps.evaluation.scoring.expectation import Expectation
from apps.evaluation.scoring.replay import Replayed
from apps.evaluation.scoring.scorers import Score, score, verdict

Ruling = tuple[Outcome, str]


def try_case(run: Run, item: Item) -> Result:
    """Unsaved. Call it outside a transaction."""
    expectation = expectation_of(run, item)
    numbers = [run.configuration, run.configuration_b] if run.is_paired else [run.configuration]
    sides = [replay_item(item, run.asker, run.today, run.account_id, number) for number in numbers]
    scores = [score(expectation, side) for side in sides]
    result = Result(organisation_id=run.organisation_id, run=run, key=item.key, position=item.position)
    ruling = unjudgeable(run, expectation, sides, scores) or (
        compared(run, sides, scores) if run.is_paired else checked(run, scores[0])
    )
    if ruling is None:
        result.judged_by, result.exhibit = run.judge, exhibit_of(run, item, expectation, sides)
        ruling = (Outcome.PENDING, "")
    if result.judged_by == Judge.MODEL:
        ruling = by_model(run, item, expectation, sides, result)
        if not run.is_paired:
            passed = {Outcome.PASSED: True, Outcome.FAILED: False}.get(ruling[0])
            scores[0].append(Score(Judge.MODEL, passed, None if passed is None else float(passed), ruling[1]))
    result.question, result.outcome, result.reason = hidden(item.question), ruling[0], hidden(ruling[1])
    for suffix, side, given in zip(("", "_b"), sides, scores, strict=False):
        setattr(result, f"answer{suffix}", hidden(side.text))
        setattr(result, f"trace{suffix}", side.trace)
        setattr(result, f"scores{suffix}", [asdict(each) | {"reason": hidden(each.reason)} for each in given])
    return result


def hidden(text: str) -> str:
    return str(mask(storable_json(text)))


def expectation_of(run: Run, item: Item) -> Expectation:
    if run.method != Method.RULES:
        return item.expectation
    rules = Expectation.model_validate(run.rules)
    # Unless a rule says otherwise, a case that should be declined does not fail for it.
    own = {"status": rules.status or item.expectation.status, "reference": item.expectation.reference}
    return rules.model_copy(update=own)


def reasons(scores: Sequence[Score], passed: bool | None) -> str:
    return " ".join(dict.fromkeys(each.reason for each in scores if each.passed is passed))


def unjudgeable(
    run: Run, expectation: Expectation, sides: Sequence[Replayed], scores: Sequence[Sequence[Score]]
) -> Ruling | None:
    if obstacle := next((side.obstacle for side in sides if side.obstacle), ""):
        return Outcome.SKIPPED, obstacle
    if any(verdict(each) is False for each in scores) and not run.is_paired:
        return None
    if strays(run, expectation, sides[0]):
        return Outcome.FAILED, _("It would change something, such as a memory or an alert rule, instead of answering.")
    if any(side.was_held_back for side in sides) and (run.judge != Judge.CODE or None in map(verdict, scores)):
        return Outcome.SKIPPED, _("This would change something, which a replay never does.")
    is_only_reference = expectation.reference and not expectation.is_checkable
    if run.judge == Judge.CODE and is_only_reference and all(map(verdict, scores)):
        return Outcome.SKIPPED, _("It has only a reference answer, which takes a model or annotators to judge.")
    return None


def strays(run: Run, expectation: Expectation, side: Replayed) -> bool:
    """A regression case that is meant to change something names its tool or its route."""
    is_guarded = side.was_held_back and not run.is_paired and run.task.dataset.kind == Dataset.Kind.REGRESSION
    return is_guarded and not (expectation.tools or expectation.route)


def checked(run: Run, scores: Sequence[Score]) -> Ruling | None:
    """A judge is asked only about an answer that passes code's checks."""
    if (passed := verdict(scores)) is not True:
        return (Outcome.BROKEN if passed is None else Outcome.FAILED), reasons(scores, passed)
    return (Outcome.PASSED, reasons(scores[1:] or scores, True)) if run.judge == Judge.CODE else None


def compared(run: Run, sides: Sequence[Replayed], scores: Sequence[Sequence[Score]]) -> Ruling | None:
    if run.judge != Judge.CODE:
        return (Outcome.TIE, _("Both gave the same answer.")) if sides[0].text == sides[1].text else None
    a, b = map(verdict, scores)
    if None in (a, b):
        return Outcome.BROKEN, reasons([*scores[0], *scores[1]], None)
    if a == b:
        return Outcome.TIE, _("Both passed.") if a else _("Both failed.")
    return (Outcome.WIN, f"A: {reasons(scores[0], False)}") if b else (Outcome.LOSS, f"B: {reasons(scores[1], False)}")


def by_model(run: Run, item: Item, expectation: Expectation, sides: Sequence[Replayed], result: Result) -> Ruling:
    """The model sees what annotators would: masked texts."""
    settings = configured(run.organisation_id, run.in_force).settings
    judge = ModelJudge(settings, run.rubric, mask(item.texts), mask(expectation.reference))
    answers = [hidden(side.text) for side in sides]
    try:
        given = judge.compare(*answers) if run.is_paired else judge.judge(*answers)
    except JudgeBroke as problem:
        return Outcome.BROKEN, str(problem)
    result.judge_name = given.model
    return given.outcome, given.reason


def exhibit_of(run: Run, item: Item, expectation: Expectation, sides: Sequence[Replayed]) -> object:
    frozen = [[freeze(turn).masked().model_dump(mode="json") for turn in side.turns] for side in sides]
    reference = expectation.reference and _("A right answer: %(text)s") % {"text": expectation.reference}
    return storable_json(
        {
            "question": mask("\n".join(item.texts) if run.is_paired else item.question),
            "guidance": mask("\n\n".join(filter(None, (run.rubric, reference)))),
            "turns": [turns[-1] for turns in frozen],
            # The earlier answers of one side would tell which side that is.
            "earlier": [] if run.is_paired else frozen[0][:-1],
        }
    )
