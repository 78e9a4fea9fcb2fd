"""A case's PNG. Its answer is frozen, so a picture taken later is the same, and most are taken only when wanted."""

from pathlib import Path
from typing import Literal

from django.contrib.staticfiles import finders
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from django_scopes import scope, scopes_disabled

from apps.core.errors import Problem
from apps.core.rows import one_row
from apps.evaluation.cases import chromium
from apps.evaluation.cases.models import Case, Screenshot
from apps.jobs.actions import enqueue
from apps.jobs.models import Job, State
from apps.jobs.registry import Result, job
from apps.jobs.run import Run

# Then another organisation has its turn.
AT_A_TIME = 20
PLOTLY, ICONS = "plotly/plotly.min.js", "img/icons.svg"

Progress = Literal["ready", "waiting", "failed", "unavailable", "not_taken"]


def progress_of(case: Case) -> Progress:
    if Screenshot.objects.filter(case=case, content__isnull=False).exists():
        return "ready"
    if not chromium.program():
        return "unavailable"
    error = Screenshot.objects.filter(case=case).values_list("error", flat=True).first()
    return "not_taken" if error is None else "failed" if error else "waiting"


def want(case: Case) -> None:
    if chromium.program():
        Screenshot.objects.bulk_create(
            [Screenshot(organisation_id=case.organisation_id, case=case)], ignore_conflicts=True
        )


def ask(case: Case, again: bool = False) -> Progress:
    """For somebody who waits for it. `again` tries once more after a failure."""
    if again:
        Screenshot.objects.filter(case=case).update(error="")
    if progress_of(case) in ("not_taken", "waiting"):
        want(case)
        start()
    return progress_of(case)


def waiting() -> QuerySet[Screenshot]:
    return Screenshot.objects.filter(content=None, error="").order_by("created_at")


@transaction.atomic
def start() -> None:
    """The whole installation has one such job at a time, and so one Chromium."""
    with scopes_disabled():
        first = waiting().select_related("organisation").first()
        if not first or one_row("SELECT pg_try_advisory_xact_lock(hashtextextended('cases:shots', 0))") != (True,):
            return
        if Job.objects.filter(kind=take.kind, state__in=[State.QUEUED, State.RUNNING]).exists():
            return
    with scope(organisation=first.organisation):
        enqueue(take(), first.organisation)


@job("cases.screenshots", label=_("Take screenshots of cases"), tries=1)
def take(run: Run) -> Result:
    shots = list(waiting().select_related("case")[:AT_A_TIME])
    for done, shot in enumerate(shots):
        run.progress(done / len(shots))
        row = Screenshot.objects.filter(id=shot.id)
        try:
            row.update(content=chromium.photograph(page_of(shot.case)))
        except Problem as problem:
            row.update(error=str(problem))
        except Exception as fault:
            # Or it would be tried for ever.
            row.update(error=type(fault).__name__)
            raise
    return {"cases": len(shots)}


def page_of(case: Case) -> str:
    """Masked, and needing nothing but the product's own files."""
    turn = case.conversation[-1].masked()
    turn.html = turn.html.replace(f'data-script="{static(PLOTLY)}"', f'data-script="{file_of(PLOTLY).as_uri()}"')
    context = {
        "turns": [turn],
        "styles": [file_of(f"css/{name}.css").as_uri() for name in ("console", "cards", "cases")],
        "scripts": [file_of(f"js/{name}.js").as_uri() for name in ("cards", "case-picture")],
        "icons": mark_safe(file_of(ICONS).read_text("utf-8")),
    }
    with translation.override(case.language or None):
        page = render_to_string("evaluation/cases/picture.html", context)
    # A file may not use another file's symbols.
    return page.replace(f'<use href="{static(ICONS)}#', '<use href="#')


def file_of(name: str) -> Path:
    return Path(str(finders.find(name)))
