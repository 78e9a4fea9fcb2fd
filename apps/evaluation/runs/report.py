"""A run in figures. The page, the API, the workbook and the command all read this."""

from collections import Counter
from datetime import date, datetime
from typing import Any, Self
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from apps.evaluation.runs import reviewing
from apps.evaluation.runs.finishing import counts_of
from apps.evaluation.runs.models import Change, Judge, Method, Outcome, Run, State, share_of
from apps.evaluation.runs.statistics import Share, kappa, sign_test
from apps.evaluation.scoring.scorers import SCORERS, Score

SIGNIFICANT = 0.05


class Rate(BaseModel):
    """With Wilson's 95% interval."""

    passed: float
    scored: int
    value: float | None
    low: float | None
    high: float | None

    @classmethod
    def of(cls, share: Share) -> Self:
        low, high = share.interval or (None, None)
        return cls(passed=share.passed, scored=share.scored, value=share.value, low=low, high=high)


class Metric(BaseModel):
    name: str
    label: str
    rate: Rate
    rate_b: Rate | None


class Comparison(BaseModel):
    """Of B against A."""

    wins: int
    ties: int
    losses: int
    p_value: float = Field(description="By the exact two-sided sign test.")
    better: str | None = Field(description="`A` or `B`, when the p-value is under 0.05.")


class Agreement(BaseModel):
    """Of the model's verdicts with annotators'."""

    rate: Rate
    kappa: float | None
    waiting: int


class Summary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    task_id: UUID
    job_id: UUID | None
    number: int
    state: State
    method: Method
    judge: Judge
    dataset_version: int
    configuration: int
    configuration_b: int | None
    today: date
    threshold: float | None
    total: int
    score: float | None = Field(description="None until it finishes, and when nothing was scored.")
    unscored: int = Field(description="Its broken and skipped cases, once it has finished.")
    is_partial: bool = Field(description="They are over a fifth of its cases.")
    previous_id: UUID | None
    created_at: datetime
    finished_at: datetime | None


class Report(Summary):
    name: str
    url: str
    error: str
    counts: dict[str, int]
    overall: Rate
    metrics: list[Metric]
    comparison: Comparison | None
    judge_models: list[str] = Field(description="The models whose verdicts it holds.")
    agreement: Agreement | None
    broke: int
    mended: int


class CaseReport(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    key: UUID
    question: str
    outcome: Outcome
    reason: str
    judged_by: Judge
    judge_name: str
    second_opinion: str = Field(description="An annotator's verdict on a case that a model judged.")
    change: str = Field(description="`broke` or `mended`, since the run before.")
    answer: str
    scores: list[Score]
    trace_id: UUID | None
    answer_b: str
    scores_b: list[Score]
    trace_b_id: UUID | None


def report_of(run: Run) -> Report:
    counts = run.counts or counts_of(run)
    changes = Counter(run.results.exclude(change="").values_list("change", flat=True))
    models = run.results.filter(judged_by=Judge.MODEL).exclude(judge_name="").order_by("judge_name")
    return Report(
        **dict(Summary.model_validate(run)),
        name=str(run),
        url=run.get_absolute_url(),
        error=run.job.error if run.job and run.state == State.FAILED else "",
        counts={outcome.value: counts.get(outcome, 0) for outcome in Outcome},
        overall=Rate.of(share_of(counts)),
        metrics=metrics_of(run),
        comparison=comparison_of(counts) if run.is_paired else None,
        judge_models=list(models.values_list("judge_name", flat=True).distinct()),
        agreement=agreement_of(run) if run.judge == Judge.MODEL else None,
        broke=changes[Change.BROKE],
        mended=changes[Change.MENDED],
    )


def label_of(metric: str) -> str:
    judges: dict[str, str] = {Judge.MODEL: _("A model's verdict"), Judge.ANNOTATORS: _("An annotator's verdict")}
    return str(SCORERS[metric].label) if metric in SCORERS else judges.get(metric, metric)


def metrics_of(run: Run) -> list[Metric]:
    tally: Counter[tuple[str, int, bool | None]] = Counter()
    sides: tuple[list[dict[str, Any]], ...]
    for sides in run.results.values_list("scores", "scores_b"):
        tally.update((each["metric"], side, each["passed"]) for side, scores in enumerate(sides) for each in scores)

    def rate(name: str, side: int) -> Rate:
        return Rate.of(Share(tally[name, side, True], tally[name, side, True] + tally[name, side, False]))

    seen = {name for name, _side, _passed in tally}
    return [
        Metric(name=name, label=label_of(name), rate=rate(name, 0), rate_b=rate(name, 1) if run.is_paired else None)
        for name in [*(each for each in SCORERS if each in seen), *sorted(seen - set(SCORERS))]
    ]


def comparison_of(counts: dict[str, int]) -> Comparison:
    wins, ties, losses = (counts.get(each, 0) for each in (Outcome.WIN, Outcome.TIE, Outcome.LOSS))
    chance = sign_test(wins, losses)
    better = None if chance >= SIGNIFICANT else "B" if wins > losses else "A"
    return Comparison(wins=wins, ties=ties, losses=losses, p_value=chance, better=better)


def agreement_of(run: Run) -> Agreement:
    pairs = list(run.results.exclude(second_opinion="").values_list("outcome", "second_opinion"))
    return Agreement(
        rate=Rate.of(Share(sum(ours == theirs for ours, theirs in pairs), len(pairs))),
        kappa=kappa(pairs),
        waiting=reviewing.reviews_of(run).filter(outcome="").count(),
    )
