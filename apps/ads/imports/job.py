"""The job that reads an uploaded file and stores it, or leaves a question for whoever uploaded it."""

from collections.abc import Callable
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.imports import uploads
from apps.ads.imports.store import OtherAccount, lock, store
from apps.ads.imports.summary import Question
from apps.ads.models import ColumnMapping, Import
from apps.ads.reports import Choices, NeedsChoice, NeedsMapping, ReadReport, read_reports
from apps.ads.signals import imported
from apps.core.errors import Problem
from apps.jobs.models import Job
from apps.jobs.registry import Result, job
from apps.jobs.run import Run


@job("ads.import", label=gettext_lazy("Import a report"))
def import_file(run: Run, import_id: UUID) -> Result:
    member, source = still_wanted(run.job, import_id)
    try:
        run.progress(0, _("Reading the file"))
        reads = read(source, lambda fraction: run.progress(0.6 * fraction))
        run.progress(0.6, _("Storing the figures"))
        with run.transaction():
            lock(source.account)
            still_wanted(run.job, import_id)
            summary = store(source, reads, lambda fraction: run.progress(0.6 + 0.35 * fraction))
            remember_mappings(source)
            audit.record(member, "import.store", source, account=source.account.name, rows=summary.rows)
            imported.send(Import, account=source.account)
            counts = {"rows": summary.rows, "replaced": summary.replaced.rows}
            run.log(_("Rows stored: %(rows)d. Rows replaced: %(replaced)d.") % counts)
            return run.succeed({"import_id": str(source.id), **summary.model_dump(mode="json")})
    except (NeedsMapping, NeedsChoice, OtherAccount) as problem:
        with run.transaction():
            Import.objects.filter(id=source.id).update(question=question_for(problem).model_dump(mode="json"))
        raise


def still_wanted(job: Job, import_id: UUID) -> tuple[Member, Import]:
    """A job can be tried again after its import was undone or answered anew, or its starter lost the account."""
    member = job.started_by
    if member and (source := Import.visible_to(member).filter(id=import_id, job=job, undone_at=None).first()):
        return member, source
    raise Problem(_("This upload is no longer waiting to be imported."))


def read(source: Import, progress: Callable[[float], None]) -> list[ReadReport]:
    if source.account.simulated:
        raise OtherAccount(_("This account holds simulated figures. A real report needs an account of its own."))
    choices = Choices.model_validate(source.choices)
    remembered = dict(ColumnMapping.objects.values_list("signature", "columns"))
    choices = choices.model_copy(update={"mappings": remembered | choices.mappings})
    with uploads.opened(source) as file:
        return read_reports(source.name, file, choices, progress)


def remember_mappings(source: Import) -> None:
    """Only once they have worked, so that a mistake is not repeated on every later file."""
    for signature, columns in Choices.model_validate(source.choices).mappings.items():
        ColumnMapping.objects.update_or_create(
            organisation_id=source.organisation_id,
            signature=signature,
            defaults={"columns": columns, "file_name": source.name, "made_by": source.uploaded_by},
        )


def question_for(problem: NeedsMapping | NeedsChoice | OtherAccount) -> Question:
    if isinstance(problem, NeedsChoice):
        return Question(kind=problem.choice, text=str(problem), options=problem.options)
    if isinstance(problem, OtherAccount):
        return Question(kind="account", text=str(problem))
    return Question(
        kind="mappings",
        text=str(problem),
        table=problem.table,
        signature=problem.signature,
        headers=problem.headers,
        samples=problem.samples,
        guess=problem.guess,
    )
