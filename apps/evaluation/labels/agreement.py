"""How often two judges say the same, and how much of that is more than chance."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.models import Member
from apps.evaluation.cases.models import Case
from apps.evaluation.labels.models import INDEPENDENT, Label

Said = tuple[str, str]


@dataclass(frozen=True)
class Measure:
    share: float
    # None when both always said one and the same, which chance explains as well.
    kappa: float | None

    @property
    def percent(self) -> float:
        return 100 * self.share


@dataclass(frozen=True)
class Agreement:
    """With no names it is of all annotators. A model is compared with people's verdicts."""

    names: list[str]
    is_model: bool
    cases: int
    verdict: Measure
    # On the verdict and the category both.
    category: Measure


def measure(pairs: Sequence[tuple[Hashable, Hashable]]) -> Measure:
    """Cohen's kappa."""
    count, same = len(pairs), sum(first == second for first, second in pairs)
    firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(times * seconds[value] for value, times in firsts.items())
    return Measure(same / count, None if chance == count**2 else (same * count - chance) / (count**2 - chance))


def agreement_of(names: list[str], pairs: Sequence[tuple[Said, Said]], is_model: bool = False) -> Agreement:
    verdicts = [(first[0], second[0]) for first, second in pairs]
    return Agreement(names, is_model, len(pairs), measure(verdicts), measure(pairs))


def report(cases: Q | None = None) -> list[Agreement]:
    """All annotators, each pair of them, and each model."""
    labels = Label.objects.filter(case__in=Case.objects.filter(cases)) if cases else Label.objects.all()
    return among_people(labels.filter(INDEPENDENT)) + of_models(labels)


def among_people(labels: QuerySet[Label]) -> list[Agreement]:
    twice = labels.filter(Exists(labels.filter(case=OuterRef("case")).exclude(id=OuterRef("id"))))
    by_case: dict[UUID, list[tuple[UUID | None, Said]]] = defaultdict(list)
    for case_id, by, verdict, category in twice.order_by("by").values_list("case", "by", "verdict", "category"):
        by_case[case_id].append((by, (verdict, category)))
    by_pair: dict[tuple[UUID | None, ...], list[tuple[Said, Said]]] = defaultdict(list)
    for (one, first), (other, second), *_more in by_case.values():
        by_pair[one, other].append((first, second))
    if not by_pair:
        return []
    names: dict[UUID | None, str] = {each.id: str(each) for each in Member.objects.filter(id__in=twice.values("by"))}
    rows = [agreement_of(sorted(names.get(each, "–") for each in who), pairs) for who, pairs in by_pair.items()]
    everyone = agreement_of([], [pair for pairs in by_pair.values() for pair in pairs])
    return [everyone, *sorted(rows, key=lambda each: each.names)]


def of_models(labels: QuerySet[Label]) -> list[Agreement]:
    judged = labels.exclude(model="").filter(case__labels__settled=True).order_by("model")
    columns = ("model", "verdict", "category", "case__labels__verdict", "case__labels__category")
    by_model: dict[str, list[tuple[Said, Said]]] = defaultdict(list)
    for model, verdict, category, right_verdict, right_category in judged.values_list(*columns):
        by_model[model].append(((verdict, category), (right_verdict, right_category)))
    return [agreement_of([model], pairs, is_model=True) for model, pairs in by_model.items()]
