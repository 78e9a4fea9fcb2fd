"""The list of stories, and a story's overview, runs and file."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, FloatField, OuterRef, Q, Subquery
from django.db.models.functions import Cast, Coalesce, NullIf
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.core.punctuation import colon
from apps.stories import actions
from apps.stories.console import skill
from apps.stories.console.flow import flow_of
from apps.stories.console.forms import FileForm, OwnerForm, QuestionForm
from apps.stories.console.lookup import SEARCHED, latest_of, stories, story_with, version_of
from apps.stories.console.statistics import ANSWERED, BROKEN, charts_of, runs_of, statistics_of
from apps.stories.console.trial import DryRun, dry_run
from apps.stories.console.wording import STEPS
from apps.stories.definition import Story, said
from apps.stories.models import Origin, Outcome, StoredStory, StoryRun
from apps.stories.upkeep.reviewing import publish_unless_unseen
from apps.stories.validation import Fault, faults_of
from apps.tools.forms.controls import faults_of as form_faults
from apps.tools.models import State
from apps.tools.statistics import PERIODS, Period
from apps.traces.statistics import Median
from apps.traces.values import duration, readable


def percent(rate: float | None) -> str | None:
    return None if rate is None else f"{rate:.1%}"


def timed(milliseconds: float | None) -> str | None:
    return None if milliseconds is None else duration(milliseconds)


def each(action: Callable[[Member, StoredStory], object]) -> Callable[[HttpRequest, StoredStory], None]:
    """Among many stories, a refusal has to say which one it is about."""

    def run(request: HttpRequest, story: StoredStory) -> None:
        try:
            action(member_of(request), story)
        except Problem as problem:
            raise Problem(colon(story.name, problem)) from None

    return run


class StoryFilter(FilterSet):  # type: ignore[misc]
    state = ChoiceFilter(label=_("State"), choices=State.choices, empty_label=_("All"))
    origin = ChoiceFilter(label=_("Origin"), choices=Origin.choices, empty_label=_("All"))


class RunFilter(FilterSet):  # type: ignore[misc]
    outcome = ChoiceFilter(label=_("Outcome"), choices=Outcome.choices, empty_label=_("All"))


STORIES = Listing(
    title=_("Stories"),
    columns=[
        Column(_("Story"), sort="name", template="stories/name.html"),
        Column(_("State"), sort="state", template="stories/state.html"),
        Column(_("Origin"), "get_origin_display", sort="origin", minor=True),
        Column(_("Runs, 7 days"), "traffic", sort="traffic", numeric=True),
        Column(_("Success rate"), lambda row: percent(row.success), sort="success", numeric=True, minor=True),
        Column(_("Median time"), lambda row: timed(row.median), sort="median", numeric=True, minor=True),
        Column(_("Changed"), "updated_at", sort="updated_at", minor=True),
    ],
    empty=_("Write a story for a question that is often asked. It is then answered the same way, with no model call."),
    search=SEARCHED,
    filters=StoryFilter,
    order="-updated_at",
    bulk=[
        Bulk("publish", _("Publish"), each(publish_unless_unseen)),
        Bulk("offline", _("Take offline"), each(actions.take_offline), confirm=_("Take these stories offline?")),
        Bulk("delete", _("Delete"), each(actions.delete_story), confirm=_("Delete these stories for good?")),
    ],
)
RUNS = Listing(
    title=_("Runs"),
    columns=[
        Column(
            _("Question"), lambda run: Truncator(run.question).chars(80), link=lambda run: run.trace.get_absolute_url()
        ),
        Column(_("Outcome"), sort="outcome", template="stories/run_outcome.html"),
        Column(_("Version"), lambda run: f"v{run.version}", sort="version", minor=True),
        Column(_("Member"), "trace.member", minor=True),
        Column(_("Duration"), lambda run: duration(run.duration_ms), sort="duration_ms", numeric=True, minor=True),
        Column(_("Time"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("It has not run yet. Publish it, and ask one of its trigger samples in the chat."),
    search=["question"],
    filters=RunFilter,
)


@allow(Role.OPERATOR)
def listing(request: HttpRequest) -> HttpResponse:
    recent = StoryRun.objects.filter(story=OuterRef("id"), created_at__gte=PERIODS["7d"].starts()[0]).values("story")

    def of_runs(figure: Any) -> Subquery:
        return Subquery(recent.annotate(figure=figure).values("figure"))

    ended = NullIf(Count("id", filter=Q(ANSWERED | BROKEN)), 0)
    rows = stories().annotate(
        traffic=Coalesce(of_runs(Count("id")), 0),
        success=of_runs(Cast(Count("id", filter=ANSWERED), FloatField()) / ended),
        median=of_runs(Median("duration_ms", filter=ANSWERED)),
    )
    return render_list(request, STORIES, rows, "stories/list.html")


@allow(Role.OPERATOR)
@require_safe
def overview(request: HttpRequest, story_id: UUID) -> HttpResponse:
    story = story_with(id=story_id)
    period: Period = next((key for key in PERIODS if key == request.GET.get("period")), "7d")
    figures, definition = statistics_of(story, period), story.definition
    context = {
        "story": story,
        "definition": definition,
        "description": said(definition.description),
        "faults": faults_of(Story.model_validate(latest_of(story).content)),
        "flow": flow_of(definition.dump()),
        "period": period,
        "periods": PERIODS,
        "figures": figures,
        "success": percent(figures.success_rate),
        "median": timed(figures.median_ms),
        "p95": timed(figures.p95_ms),
        "charts": charts_of(figures, period) if figures.runs else [],
        "owning": OwnerForm(initial={"owner": story.owner_id}),
        "trial": QuestionForm(member_of(request), question=next(iter(definition.triggers), "")),
    }
    return render(request, "stories/overview.html", context)


@allow(Role.OPERATOR)
@require_safe
def runs(request: HttpRequest, story_id: UUID) -> HttpResponse:
    rows = runs_of(story := story_with(id=story_id)).select_related("trace__member").defer("outputs", "trace__answer")
    return render_list(request, RUNS, rows, "stories/runs.html", {"story": story})


@allow(Role.OPERATOR)
@require_POST
def owner(request: HttpRequest, story_id: UUID) -> HttpResponse:
    story, form = story_with(id=story_id), OwnerForm(request.POST)
    if not form.is_valid():
        raise Problem(" ".join(form_faults(form)))
    actions.set_owner(member_of(request), story, form.cleaned_data["owner"])
    messages.success(request, _("Saved."))
    return redirect(story)


@allow(Role.OPERATOR)
@require_POST
def trial(request: HttpRequest, story_id: UUID) -> HttpResponse:
    story, number = story_with(id=story_id), request.POST.get("version")
    return show_dry_run(
        request, Story.model_validate(version_of(story, number).content) if number else story.definition
    )


def show_dry_run(request: HttpRequest, definition: Story | list[Fault]) -> HttpResponse:
    form = QuestionForm(member_of(request), request.POST)
    if isinstance(definition, list):
        run = DryRun(state="invalid", faults=definition)
    elif not form.is_valid():
        run = DryRun(state="invalid", faults=[Fault("", text) for text in form_faults(form)])
    else:
        account = form.cleaned_data["account"]
        run = dry_run(member_of(request), definition, form.cleaned_data["question"], account and account.id)
    steps = [
        {
            "step": step,
            "heading": STEPS[step.type],
            "depth": step.place.count(".") // 2,
            "arguments": readable(step.arguments),
            "output": Truncator(readable(step.output)).chars(20_000),
            "duration": timed(step.duration_ms),
        }
        for step in run.steps
    ]
    slots = {name: readable(value) for name, value in run.slots.items()}
    return render(request, "stories/dry_run.html", {"run": run, "steps": steps, "slots": slots.items()})


@allow(Role.OPERATOR)
@require_safe
def export(request: HttpRequest, story_id: UUID) -> HttpResponse:
    return skill.export(member_of(request), story_with(id=story_id))


@allow(Role.OPERATOR)
def import_file(request: HttpRequest) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            imported = skill.import_file(member_of(request), form.cleaned_data["file"])
            is_same = imported.outcome == "unchanged"
            messages.success(request, _("Nothing has changed.") if is_same else _("Saved as a draft."))
            return redirect(story_with(name=imported.name))
    return render(request, "stories/import.html", {"form": form})
