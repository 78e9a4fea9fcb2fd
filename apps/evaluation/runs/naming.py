"""Starting a run from what a command line can say: names, and a file."""

from contextlib import suppress
from datetime import date
from typing import TypeVar
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation, Owned
from apps.core.errors import Problem
from apps.core.text import storable
from apps.core.wordings import in_every_language
from apps.evaluation.datasets.actions import create_dataset
from apps.evaluation.datasets.entries import Directory
from apps.evaluation.datasets.files import import_file
from apps.evaluation.datasets.models import Dataset
from apps.evaluation.runs import actions
from apps.evaluation.runs.definition import Definition, Number
from apps.evaluation.runs.models import NIGHTLY, Run, Task

Row = TypeVar("Row", bound=Owned)


class Named(BaseModel):
    task: str = Field("", description="A name or an id.")
    dataset: str = Field("", description="A name or an id, or `golden`, or `regression`.")
    configuration: Number | None = None
    account: str = Field("", description="An ad account's name or id.")
    today: date | None = None


class Started(BaseModel):
    job_id: UUID | None
    task_id: UUID
    run_id: UUID
    ignored: list[str] = Field([], description="The columns of a file that mean nothing here.")

    @classmethod
    def of(cls, run: Run, ignored: list[str] | None = None) -> "Started":
        return cls(job_id=run.job_id, task_id=run.task_id, run_id=run.id, ignored=ignored or [])


@transaction.atomic
def start_named(by: Member | Organisation, named: Named, file: "UploadedFile[bytes] | None" = None) -> Started:
    if [bool(named.task), bool(named.dataset), file is not None].count(True) != 1:
        raise Problem(_("Give one of a task, a dataset and a file."))
    ignored: list[str] = []
    if named.task:
        if named.account or named.today:
            raise Problem(_("A stored task has its own ad account and date."))
        is_nightly = named.task in in_every_language(lambda: _(NIGHTLY)).values()
        task = find(Task.objects.all(), named.task, Q(name=NIGHTLY) if is_nightly else None)
    else:
        if file is not None:
            dataset = dataset_for(by, name := storable(file.name or ""))
            ignored = import_file(by, dataset, name, file, replace=True)[1].ignored
        elif named.dataset in (Dataset.Kind.GOLDEN, Dataset.Kind.REGRESSION):
            dataset = find(Dataset.objects.all(), named.dataset, Q(kind=named.dataset))
        else:
            dataset = find(Dataset.objects.all(), named.dataset)
        account_id = Directory().account_id(named.account)
        task = actions.task_for(by, Definition(dataset_id=dataset.id, account_id=account_id, today=named.today))
    return Started.of(actions.start_run(by, task, named.configuration), ignored)


def find(rows: QuerySet[Row], name: str, otherwise: Q | None = None) -> Row:
    wanted = Q(name=" ".join(storable(name).split()))
    with suppress(ValueError):
        wanted |= Q(id=UUID(name))
    found = list(rows.filter(wanted)[:2] or (rows.filter(otherwise) if otherwise else ()))
    if not found:
        raise Problem(_("Nothing is named “%(name)s”.") % {"name": name[:80]})
    if found[1:]:
        raise Problem(_("Several are named “%(name)s”. Give the id of one.") % {"name": name[:80]})
    return found[0]


def dataset_for(by: Member | Organisation, file_name: str) -> Dataset:
    """Its own, so that the file's runs share a trend and it replaces nothing that was made in the console."""
    name = " ".join(f"adsteward eval: {file_name[-80:]}".split())
    # Two builds may bring the same new file at once.
    lock_organisation(by.organisation_id if isinstance(by, Member) else by.pk)
    return Dataset.objects.filter(name=name).first() or create_dataset(by, name)
