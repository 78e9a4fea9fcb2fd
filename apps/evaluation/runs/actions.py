"""Saving tasks, and starting and stopping their runs."""

from zoneinfo import available_timezones

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.accounts.notices import keepers_of
from apps.ads.models import AdAccount
from apps.agents.workflow import YEARS
from apps.configuration.reading import configured
from apps.core.errors import Conflict, Problem
from apps.evaluation.datasets.actions import lock
from apps.evaluation.datasets.models import Dataset, DatasetVersion
from apps.evaluation.reviews.actions import withdraw_reviews
from apps.evaluation.runs import finishing, reviewing
from apps.evaluation.runs.definition import LONGEST_NAME, Definition
from apps.evaluation.runs.judging import require_model
from apps.evaluation.runs.models import Cadence, Judge, Method, Outcome, Result, Run, State, Task
from apps.evaluation.runs.running import evaluate
from apps.evaluation.scoring.scorers import CHECK
from apps.jobs import actions as jobs
from apps.sandbox import running as sandbox

By = Member | Organisation


@transaction.atomic
def save_task(by: By, definition: Definition, task: Task | None = None) -> Task:
    dataset = get_object_or_404(Dataset, id=definition.dataset_id)
    if task:
        task = get_object_or_404(Task.objects.select_for_update(no_key=True), id=task.id)
        if task.last_run_id and (task.dataset_id != dataset.id or task.is_paired != (definition.method == Method.AB)):
            raise Conflict(_("A task that has run keeps its dataset, and whether it is A/B. Add another task."))
    saved = task or Task(organisation_id=dataset.organisation_id, owner=by if isinstance(by, Member) else None)
    for name, value in definition.stored().items():
        setattr(saved, name, value)
    saved.name = saved.name or f"{dataset} · {saved.get_method_display()}"[:LONGEST_NAME]
    check(saved)
    saved.due_at = None if saved.cadence == Cadence.MANUAL else saved.timetable.next_after(timezone.now(), None)
    saved.save()
    audit.record(by, "evaluation_task.change" if task else "evaluation_task.create", saved)
    return saved


@transaction.atomic
def task_for(by: By, definition: Definition) -> Task:
    """The task that says just this, so that its runs share a trend. It is made if there is none."""
    lock(get_object_or_404(Dataset, id=definition.dataset_id))
    wanted = {name: value for name, value in definition.stored().items() if name != "name" or value}
    return Task.objects.filter(**wanted).order_by("created_at").first() or save_task(by, definition)


def check(task: Task) -> None:
    if task.time_zone not in available_timezones():
        raise Problem(_("There is no time zone “%(name)s”.") % {"name": task.time_zone})
    if task.today and task.today.year not in YEARS:
        raise Problem(_("today must lie between %(first)d and %(last)d.") % {"first": YEARS[0], "last": YEARS[-1]})
    if task.account_id and not AdAccount.objects.filter(id=task.account_id).exists():
        raise Problem(_("The task's ad account does not exist."))
    if task.method == Method.RULES and task.judge == Judge.CODE and not task.rules.keys() - {"reference"}:
        raise Problem(_("Give at least one rule."))
    if task.rules.get("code") and (fault := sandbox.check(task.rules["code"], CHECK)):
        raise Problem(str(fault))
    if task.is_paired and task.configuration_b is None:
        raise Problem(_("A/B needs a second version of the configuration."))
    version_of(task)
    sides_of(task, task.configuration)
    if task.judge == Judge.MODEL:
        require_model(task.organisation_id)


def version_of(task: Task) -> DatasetVersion:
    if task.dataset_version is None:
        return task.dataset.latest
    if not (found := task.dataset.versions.filter(number=task.dataset_version).first()):
        raise Problem(_("The dataset has no version %(number)d.") % {"number": task.dataset_version})
    return found


def sides_of(task: Task, configuration: int | None) -> int:
    """The number of side A, once both sides are known to exist and to differ."""
    numbers = []
    for number in (configuration, task.configuration_b) if task.is_paired else (configuration,):
        try:
            numbers.append(configured(task.organisation_id, number).number)
        except Http404:
            raise Problem(_("The configuration has no version %(number)s.") % {"number": number}) from None
    if len(set(numbers)) < len(numbers):
        raise Problem(_("Both sides are version %(number)d. Choose two different ones.") % {"number": numbers[0]})
    return numbers[0]


@transaction.atomic
def start_run(by: By, task: Task, configuration: int | None = None) -> Run:
    """Pins all that could change under it. `configuration` stands in for the task's, in this run only."""
    task = get_object_or_404(Task.objects.select_for_update(no_key=True), id=task.id)
    if not (version := version_of(task)).count:
        raise Conflict(_("The dataset has no cases yet."))
    if task.judge == Judge.MODEL:
        require_model(task.organisation_id)
    starter = by if isinstance(by, Member) else None
    copied = ("organisation_id", "method", "judge", "rules", "rubric", "threshold", "account_id", "configuration_b")
    run = Run(
        **{name: getattr(task, name) for name in copied},
        task=task,
        number=task.last_run.number + 1 if task.last_run else 1,
        started_by=starter,
        # The owner wherever possible, since what the assistant remembers of an asker can change its answers.
        asker=min(keepers_of(task.owner_id), key=lambda each: each.created_at, default=starter),
        dataset_version=version.number,
        configuration=sides_of(task, task.configuration if configuration is None else configuration),
        in_force=configured(task.organisation_id).number,
        today=task.today or timezone.localdate(timezone=task.timetable.zone),
        total=version.count,
    )
    run.job = jobs.enqueue(evaluate(run.id), by, subject=str(run), link=run.get_absolute_url())
    run.save(force_insert=True)
    Task.objects.filter(id=task.id).update(last_run=run)
    audit.record(by, "evaluation_run.start", run)
    return run


def withdraw_and_lock(run: Run) -> None:
    """In the order that an annotator locks them. The job may ask for its reviews between the two steps."""
    reviewing.withdraw(run)
    finishing.lock(run)
    reviewing.withdraw(run)


@transaction.atomic
def cancel(by: By, run: Run) -> None:
    withdraw_and_lock(run)
    if run.state == State.RUNNING and run.job:
        jobs.cancel(by, run.job)
    elif run.state == State.WAITING:
        run.stage = State.CANCELLED
        run.save(update_fields=["stage"])
    else:
        raise Conflict(_("The run has already ended."))
    audit.record(by, "evaluation_run.cancel", run)


@transaction.atomic
def resume(member: Member, run: Run) -> None:
    """It keeps every case that was done."""
    finishing.lock(run)
    if run.stage == State.CANCELLED:
        finishing.wait_or_finish(run)
    elif run.state in (State.CANCELLED, State.FAILED) and run.job:
        jobs.retry(member, run.job)
    else:
        raise Conflict(_("Only a run that failed or was cancelled can be resumed."))
    audit.record(member, "evaluation_run.resume", run)


@transaction.atomic
def stop_waiting(member: Member, run: Run) -> None:
    """Finish with what annotators have judged so far."""
    withdraw_and_lock(run)
    if run.state != State.WAITING:
        raise Conflict(_("The run is not waiting for annotators."))
    run.results.filter(outcome=Outcome.PENDING).update(outcome=Outcome.SKIPPED, reason=_("No annotator judged it."))
    finishing.finish(run)
    audit.record(member, "evaluation_run.finish", run)


@transaction.atomic
def ask_people(member: Member, run: Run, count: int) -> int:
    """Put a random sample of a model's verdicts before annotators, who do not see them. Gives its size."""
    finishing.lock(run)
    if run.state != State.FINISHED or not (sample := list(reviewing.unchecked(run).order_by("?")[:count])):
        raise Conflict(_("This run has no more verdicts of a model to check."))
    reviewing.ask(sample)
    audit.record(member, "evaluation_run.sample", run, count=len(sample))
    return len(sample)


@transaction.atomic
def delete_task(member: Member, task: Task) -> None:
    task = get_object_or_404(Task.objects.select_for_update(), id=task.id)
    if any(run.state == State.RUNNING for run in Run.objects.filter(task=task, stage=State.RUNNING)):
        raise Conflict(_("The task is running. Cancel its run first."))
    withdraw_reviews(reviewing.SUBJECT, Result.objects.filter(run__task=task).values_list("id", flat=True))
    audit.record(member, "evaluation_task.delete", task)
    task.delete()
