"""The job that fetches a pull's report and imports it, unless it is the same as the time before."""

import hashlib
from tempfile import TemporaryFile
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts.models import Member, Role
from apps.accounts.notices import notify
from apps.ads.actions import keep_file
from apps.ads.imports.job import import_file
from apps.ads.models import Import, ImportState
from apps.ads.pulls import fetching
from apps.ads.pulls.models import Pull, PullKind, PullRun
from apps.core.errors import Problem
from apps.core.outbound.settings import opened
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.phrases.period import Period

# Answers about one file of a source that also hold for its next.
LASTING_CHOICES = ("date_order", "decimal_mark", "currency")


@job("ads.pull", label=gettext_lazy("Pull a report"))
def pull_report(run: Run, pull_run_id: UUID) -> Result:
    attempt = PullRun.objects.select_related("pull__account", "source").filter(id=pull_run_id).first()
    if not attempt or not run.job.started_by:
        raise Problem(_("This pull has been deleted."))
    try:
        # A second try goes on with the file that the first one fetched.
        if not attempt.digest:
            fetch(run, attempt, run.job.started_by)
        if attempt.source:
            return import_file.function(run, attempt.source.id)
    except Problem as problem:
        if operator := responsible_for(attempt.pull):
            text = _("The pull “%(pull)s” of “%(account)s” failed: %(reason)s")
            facts = {"pull": attempt.pull, "account": attempt.pull.account, "reason": problem}
            notify(operator, text % facts, attempt.pull.get_absolute_url())
        raise
    run.log(_("The report is the same as last time, so nothing was imported."))
    return {"unchanged": True}


def responsible_for(pull: Pull) -> Member | None:
    """Whoever saved it last, while they are an operator; otherwise the longest-standing one."""
    operators = Member.objects.filter(organisation=pull.organisation_id, role=Role.OPERATOR, is_active=True)
    return max(operators.order_by("created_at"), key=lambda member: member.id == pull.operator_id, default=None)


def fetch(run: Run, attempt: PullRun, member: Member) -> None:
    pull, window = attempt.pull, Period(start=attempt.start, end=attempt.end)
    settings, name, choices = opened(pull.settings, pull.sealed), "", {}
    run.progress(0, _("Fetching the report"))
    with TemporaryFile() as file:
        if pull.kind == PullKind.URL:
            name = fetching.download(settings, window, file, lambda: run.progress(0))
        else:
            fetching.run_query(settings, window, file)
            choices = {"decimal_mark": "."}
        file.seek(0)
        attempt.digest = hashlib.file_digest(file, "sha256").hexdigest()
        last = pull.runs.exclude(source=None).select_related("source__job").order_by("created_at").last()
        before = last.source if last else None
        with run.transaction():
            if not Pull.objects.select_for_update(no_key=True).filter(id=pull.id):
                raise Problem(_("This pull has been deleted."))
            if not (last and before and last.digest == attempt.digest and is_settled(before, attempt.scheduled)):
                choices |= {key: before.choices[key] for key in LASTING_CHOICES if before and key in before.choices}
                source = keep_file(member, pull.account, file, name or pull.name.replace("/", " "))
                source.job, source.choices, attempt.source = run.job, choices, source
                source.save(update_fields=["job", "choices"])
            attempt.save(update_fields=["digest", "source"])


def is_settled(source: Import, scheduled: bool) -> bool:
    """A schedule does not bring back a file that somebody has undone. Pulling by hand does."""
    return source.state == ImportState.IMPORTED or (scheduled and source.state == ImportState.UNDONE)
