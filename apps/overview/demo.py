"""Gives the demo its cases, a dataset, reports and tickets, by really asking its questions."""

import time
from uuid import UUID

import yaml
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel

from apps.accounts.models import Member
from apps.ads.synonyms.actions import add_synonym
from apps.ads.synonyms.models import Synonym
from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.evaluation.cases.actions import return_case, settings_of
from apps.evaluation.cases.models import Case, Reason
from apps.evaluation.cases.sweep import reasons_for
from apps.evaluation.datasets.actions import create_dataset, item_of
from apps.evaluation.datasets.models import Dataset, Item
from apps.evaluation.labels.actions import label_as_model
from apps.evaluation.labels.judgement import Judgement
from apps.evaluation.runs.actions import save_task, start_run
from apps.evaluation.runs.definition import Definition
from apps.evaluation.runs.models import Task
from apps.jobs import worker
from apps.jobs.models import Job
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.tickets import actions as tickets
from apps.tickets.models import Kind, Ticket
from apps.traces.actions import rate
from apps.traces.models import Rating, Status

AUTHOR = "sample data"


class Sample(BaseModel):
    ask: str
    ends: Status = Status.SUCCESS
    rating: Rating | None = None
    label: Judgement | None = None
    ticket: str = ""


class Fix(BaseModel):
    phrase: str
    meaning: str
    ticket: str


class Script(BaseModel):
    dataset: str
    note: str
    fix: Fix
    requests: list[str]
    samples: list[Sample]


def script() -> Script:
    return Script.model_validate(yaml.safe_load((settings.ASSETS / "fixtures" / "demo_cases.yaml").read_bytes()))


@job("overview.demo", label=gettext_lazy("Ask the demo's questions"))
def play(run: Run, operator_id: UUID, advertiser_id: UUID) -> Result:
    """Each step looks at what is there, so another try goes on where this one stopped."""
    operator, advertiser, given = Member.objects.get(id=operator_id), Member.objects.get(id=advertiser_id), script()
    if not (task := Task.objects.filter(name=given.dataset).first()):
        with run.transaction():
            task = begin(run, given, operator, advertiser)
    run.progress(0.6, _("Evaluating"))
    if task.last_run and task.last_run.job:
        wait_for(run, task.last_run.job)
    if ticket := Ticket.objects.filter(title=given.fix.ticket).first():
        run.progress(0.8, _("Resolving a ticket"))
        if not Synonym.objects.filter(phrase=given.fix.phrase).exists():
            add_synonym(operator, given.fix.phrase, given.fix.meaning)
        tickets.resolve(operator, ticket)
    with run.transaction():
        start_run(operator.organisation, task)
        return run.succeed({"task_id": str(task.id)})


def begin(run: Run, given: Script, operator: Member, advertiser: Member) -> Task:
    items: list[Item] = []
    for done, sample in enumerate(given.samples):
        run.progress(0.6 * done / len(given.samples), sample.ask)
        if not ((case := ask(advertiser, sample)) and sample.label):
            continue
        expected = label_as_model(operator, case, sample.label, AUTHOR).expected
        items.append(item_of(Dataset(), case, expected))
        if sample.ticket:
            kind = Kind.REQUEST if sample.ticket in given.requests else Kind.FAULT
            words = f"{sample.label.note}\n\n{given.note}"
            ticket = tickets.open_ticket(operator, sample.ticket, kind, words, cases=[case])
            ticket.links.filter(case=case).update(expectation=expected.stored())
            if sample.ticket == given.fix.ticket:
                # Nobody really asked, so a first visit gets no pop-up.
                ticket.links.update(told_at=timezone.now())
    dataset = create_dataset(operator.organisation, given.dataset, items, given.note)
    task = save_task(operator.organisation, Definition(name=given.dataset, dataset_id=dataset.id))
    start_run(operator.organisation, task)
    task.refresh_from_db()
    return task


def ask(advertiser: Member, sample: Sample) -> Case | None:
    """Its case, if it ended as its label supposes. The conversation is not left in the advertiser's chat."""
    turn = open_turn(advertiser, sample.ask)
    answer(turn)
    trace, case = turn.trace, None
    assert trace
    if trace.status == sample.ends:
        rate(advertiser, trace, sample.rating)
        reasons = reasons_for(trace, settings_of(advertiser.organisation_id))
        case = return_case(trace, *reasons or [Reason.ADDED]) if reasons or sample.label else None
    turn.conversation.delete()
    return case


def wait_for(run: Run, other: Job) -> None:
    """It is run here if no other thread has it, since the worker may have only this one."""
    while not other.finished:
        run.progress(run.job.progress)
        worker.execute(other.id)
        time.sleep(0.2)
        other.refresh_from_db()
