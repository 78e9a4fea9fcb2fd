"""The lists of tasks, runs and cases."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import member_of
from apps.core.lists import Bulk, Column, Listing, Worded, given_names
from apps.evaluation.datasets.models import Dataset
from apps.evaluation.runs import actions
from apps.evaluation.runs.models import NIGHTLY, Change, Judge, Method, Outcome, Result, Run, Task
from apps.evaluation.runs.report import label_of
from apps.evaluation.scoring.scorers import SCORERS

METHOD = pgettext_lazy("evaluation", "Method")


class TaskFilter(FilterSet):  # type: ignore[misc]
    method = ChoiceFilter(label=METHOD, choices=Method.choices, empty_label=_("All"))
    judge = ChoiceFilter(label=_("Judge"), choices=Judge.choices, empty_label=_("All"))


def metrics() -> list[tuple[str, str]]:
    return [(name, label_of(name)) for name in (*SCORERS, Judge.MODEL.value, Judge.ANNOTATORS.value)]


class ResultFilter(FilterSet):  # type: ignore[misc]
    outcome = ChoiceFilter(label=_("Outcome"), choices=Outcome.choices, empty_label=_("All"))
    change = ChoiceFilter(label=_("Since the run before"), choices=Change.choices, empty_label=_("All"))
    failed = ChoiceFilter(label=_("Failed on"), choices=metrics, method="failing", empty_label=_("All"))

    @staticmethod
    def failing(results: QuerySet[Result], _name: str, metric: str) -> QuerySet[Result]:
        failure = [{"metric": metric, "passed": False}]
        return results.filter(Q(scores__contains=failure) | Q(scores_b__contains=failure))


def cell(name: str) -> str:
    return f"evaluation/runs/cells/{name}.html"


TASKS = Listing(
    title=pgettext_lazy("menu", "Evaluation"),
    columns=[
        Column(_("Name"), str, sort="name", link=Task.get_absolute_url),
        Column(_("Dataset"), "dataset.title", link=lambda row: row.dataset.get_absolute_url(), minor=True),
        Column(METHOD, "get_method_display", sort="method", minor=True),
        Column(_("Judge"), "get_judge_display", sort="judge", minor=True),
        Column(_("Score"), template=cell("last_score"), sort="last_run__score", numeric=True),
        Column(_("Last run"), "last_run.created_at", sort="last_run__created_at", minor=True),
        Column(_("Next run"), "due_at", sort="due_at", minor=True),
    ],
    empty=_("A task asks the assistant every case of a dataset, and scores the answers. Add the first."),
    search=["name", given_names("name", _(NIGHTLY)), "dataset__name", Worded("dataset__kind", Dataset.built_in_titles)],
    filters=TaskFilter,
    bulk=[
        Bulk("run", _("Run now"), lambda request, row: actions.start_run(member_of(request), row)),
        Bulk(
            "delete",
            _("Delete"),
            lambda request, row: actions.delete_task(member_of(request), row),
            confirm=_("Delete these tasks and their reports?"),
        ),
    ],
    live=lambda row: bool(row.last_run and row.last_run.is_active),
)

RUNS = Listing(
    title=_("Runs"),
    columns=[
        Column("#", lambda row: f"#{row.number}", sort="number", link=Run.get_absolute_url),
        Column(_("Score"), template=cell("run_score"), sort="score", numeric=True),
        Column(_("Confidence interval"), template=cell("interval"), numeric=True),
        Column(_("Cases"), "total", numeric=True),
        Column(_("Dataset"), lambda row: f"v{row.dataset_version}", minor=True),
        Column(_("Configuration"), "versions", minor=True),
        Column(_("Started by"), "started_by", minor=True),
        Column(_("Created"), "created_at", minor=True),
    ],
    empty=_("It has not run yet."),
    order="-number",
    live=lambda row: row.is_active,
    per_page=20,
)

RESULTS = Listing(
    title=_("Cases"),
    columns=[
        Column(_("Question"), str, sort="position", link=Result.get_absolute_url),
        Column(_("Outcome"), template=cell("outcome"), sort="outcome"),
        Column(_("Reason"), template=cell("reason"), minor=True),
        Column(_("Trace"), template=cell("traces"), minor=True),
    ],
    empty=_("No case has been asked yet."),
    search=["question", "answer", "answer_b", "reason"],
    filters=ResultFilter,
    order="position",
)
