"""A ticket's cases as its page shows them: the answer then, the answer now, and where to put it right."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, OuterRef, QuerySet, Subquery, When

from apps.evaluation.cases.frozen import Frozen
from apps.evaluation.labels.models import Label
from apps.evaluation.scoring.expectation import Expectation
from apps.stories.models import StoredStory, StoryRun
from apps.tickets.models import Link, Replay, Ticket
from apps.tools.tool import BUILT_IN
from apps.traces.models import Step


@dataclass(frozen=True)
class Evidence:
    link: Link
    expected: Expectation
    label: Label | None
    replay: Replay | None
    # The registered tools and the stories that gave the answer, or should have.
    tools: list[str]
    stories: list[StoredStory]

    @property
    def replayed(self) -> list[Frozen]:
        return [Frozen.model_validate(self.replay.frozen)] if self.replay and self.replay.frozen else []


def replays_of(ticket: Ticket) -> QuerySet[Replay]:
    return Replay.objects.filter(attempt__ticket=ticket).order_by("-created_at")


def links_of(ticket: Ticket) -> QuerySet[Link]:
    """Those that failed their latest replay first, and those that nobody has labelled last."""
    latest = Subquery(replays_of(ticket).filter(case=OuterRef("case")).values("outcome")[:1])
    links = ticket.links.select_related("case__account", "asker").alias(outcome=latest)
    place = Case(When(outcome=Replay.Outcome.FAILED, then=0), When(how=Link.How.ALIKE, then=2), default=1)
    return links.order_by(place, "created_at", "id")


def evidence_of(ticket: Ticket, shown: Iterable[Link]) -> list[Evidence]:
    links = list(shown)
    cases, traces = [each.case_id for each in links], [each.case.trace_id for each in links]
    labels = {each.case_id: each for each in Label.objects.filter(case__in=cases, settled=True).select_related("by")}
    latest = replays_of(ticket).filter(case__in=cases).order_by("case_id", "-created_at").distinct("case_id")
    replays = {each.case_id: each for each in latest}
    steps = Step.objects.filter(trace__in=traces, kind=Step.Kind.TOOL)
    calls = list(steps.values_list("trace", "name"))
    runs = list(StoryRun.objects.filter(trace__in=traces).select_related("story"))

    def one(link: Link) -> Evidence:
        expected, trace_id = Expectation.model_validate(link.expectation), link.case.trace_id
        names = [*(each.name for each in expected.tools), *(name for trace, name in calls if trace == trace_id)]
        tools = [name for name in dict.fromkeys(names) if name not in BUILT_IN]
        stories = list(dict.fromkeys(run.story for run in runs if run.trace_id == trace_id))
        return Evidence(link, expected, labels.get(link.case_id), replays.get(link.case_id), tools, stories)

    return list(map(one, links))
