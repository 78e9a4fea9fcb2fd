"""A task's files: uploads, of which an ad report is also imported, and the tables that its steps gave."""

import time
from io import BytesIO

from django.core.files import File
from django.db import connection, transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.ads.models import Import
from apps.ads.reports import BadCell, NeedsChoice, read_reports
from apps.agents.workflow import account_for
from apps.cards.blocks import Card, Table
from apps.cards.tables import as_sheet
from apps.chat import runner, uploads
from apps.core.errors import Problem, TooLarge
from apps.core.sheets import as_csv, file_name
from apps.core.tables.reading import SUFFIXES
from apps.core.text import storable
from apps.jobs.models import UNFINISHED
from apps.protocols.asking import Options, read
from apps.protocols.models import Artifact, Step, Task

MAX_MEGABYTES = 20
MAX_UPLOADS = 100
MAX_PATH = 255


def upload(member: Member, task: Task, file: "File[bytes]", relative_path: str) -> Artifact:
    if file.size > MAX_MEGABYTES * 1024 * 1024:
        raise TooLarge(_("The upload is larger than %(limit)d MB.") % {"limit": MAX_MEGABYTES})
    if len(relative_path) > MAX_PATH:
        raise Problem(_("relative_path can have at most %(limit)d characters.") % {"limit": MAX_PATH})
    name, data = storable(file.name or "")[-MAX_PATH:], file.read()
    imports = is_report(name, data)
    with transaction.atomic():
        task = Task.objects.select_for_update(no_key=True).get(id=task.id)
        if task.artifacts.filter(step=None).count() >= MAX_UPLOADS:
            raise TooLarge(_("A task can have at most %(limit)d uploads.") % {"limit": MAX_UPLOADS})
        artifact = Artifact.objects.create(
            organisation=member.organisation,
            task=task,
            source=start_import(member, task, File(BytesIO(data), name)) if imports else None,
            file_name=name,
            relative_path=relative_path,
            data=data,
        )
    if artifact.source:
        wait_for(artifact.source)
    return artifact


def is_report(name: str, data: bytes) -> bool:
    """Read before anything is made, so that another file leaves no empty account or failed import behind."""
    if not name.lower().endswith((*SUFFIXES, ".zip")):
        return False
    try:
        read_reports(name, BytesIO(data))
    except Problem as problem:
        return isinstance(problem, NeedsChoice | BadCell)
    return True


def start_import(member: Member, task: Task, file: "File[bytes]") -> Import:
    """As if it had been dropped into the task's conversation."""
    conversation = task.conversation
    chosen = conversation.account_id if conversation else read(Options, task.additional_input).account_id
    dropped = uploads.upload(member, file, conversation, account_for(member, chosen))
    task.conversation = dropped.conversation
    task.save(update_fields=["conversation"])
    return dropped.source


def wait_for(source: Import) -> None:
    """The next step will ask about this report."""
    importing = Import.objects.filter(id=source.id, job__state__in=UNFINISHED)
    deadline = time.monotonic() + runner.IMPORT_WAIT_SECONDS
    while time.monotonic() < deadline and importing.exists():
        connection.close()
        time.sleep(runner.IMPORT_POLL_SECONDS)


def keep_tables(step: Step, card: Card) -> None:
    for table in card.blocks:
        if isinstance(table, Table):
            Artifact.objects.create(
                organisation_id=step.organisation_id,
                task=step.task,
                step=step,
                file_name=f"{file_name(table.title)}.csv",
                data=as_csv(as_sheet(table, "")),
            )
