"""What a recall report says, worked out from one trial of each evaluation sample."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import BaseModel

# Of each list in a report. The counts take in all.
MOST_PAIRS, MOST_QUESTIONS_A_PAIR, MOST_QUESTIONS = 50, 10, 200


class Trial(BaseModel):
    # It stays the same while the tool has the question.
    key: str
    question: str
    tool: str
    # The first five.
    recalled: list[str]
    matched: bool

    @property
    def is_first(self) -> bool:
        return self.recalled[:1] == [self.tool]


class Figures(BaseModel):
    """The shares of samples whose tool came first, was in the first five, and was the match."""

    samples: int
    first: float
    first_five: float
    matched: float

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> Self:
        return cls(
            samples=len(trials),
            first=sum(each.is_first for each in trials) / len(trials),
            first_five=sum(each.tool in each.recalled for each in trials) / len(trials),
            matched=sum(each.matched for each in trials) / len(trials),
        )


class Pair(BaseModel):
    """Two tools, each of which may have come first for questions of the other."""

    tools: tuple[str, str]
    count: int
    questions: list[Trial]


class Change(BaseModel):
    before: Figures
    # This report's figures less those.
    difference: Figures
    # Of the samples that both reports tried: those whose tool no longer comes first, and those where it now does.
    broken_count: int
    mended_count: int
    broken: list[Trial]
    mended: list[Trial]


class ToolFigures(Figures):
    tool: str


class Findings(BaseModel):
    # The worst first.
    by_tool: list[ToolFigures]
    confused: list[Pair]
    # Samples whose tool was not matched, and which no other tool came first for.
    rejected_count: int
    rejected: list[Trial]
    # Since the last report for the same tags.
    change: Change | None

    @classmethod
    def of(cls, trials: Sequence[Trial], change: Change | None) -> Self:
        by_tool, by_pair, rejected = defaultdict(list), defaultdict(list), []
        for trial in trials:
            by_tool[trial.tool].append(trial)
            if trial.recalled and not trial.is_first:
                by_pair[min(trial.tool, trial.recalled[0]), max(trial.tool, trial.recalled[0])].append(trial)
            elif not trial.matched:
                rejected.append(trial)
        tools = [ToolFigures(tool=name, **dict(Figures.of(own))) for name, own in by_tool.items()]
        pairs = [Pair(tools=two, count=len(own), questions=own[:MOST_QUESTIONS_A_PAIR]) for two, own in by_pair.items()]
        return cls(
            by_tool=sorted(tools, key=lambda each: (each.first, each.matched, each.tool)),
            confused=sorted(pairs, key=lambda each: (-each.count, each.tools))[:MOST_PAIRS],
            rejected_count=len(rejected),
            rejected=rejected[:MOST_QUESTIONS],
            change=change,
        )


def change_since(before: Figures, was_first: Mapping[str, bool], trials: Sequence[Trial]) -> Change:
    turned = [each for each in trials if was_first.get(each.key, each.is_first) != each.is_first]
    broken, mended = [each for each in turned if not each.is_first], [each for each in turned if each.is_first]
    return Change(
        before=before,
        difference=Figures(**{name: value - getattr(before, name) for name, value in Figures.of(trials)}),
        broken_count=len(broken),
        mended_count=len(mended),
        broken=broken[:MOST_QUESTIONS],
        mended=mended[:MOST_QUESTIONS],
    )
