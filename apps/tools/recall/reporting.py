"""Tries recall on the evaluation samples."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.core.errors import Conflict
from apps.jobs.registry import Result
from apps.jobs.run import Run
from apps.search import index
from apps.tools.models import RecallReport, Sample, State
from apps.tools.recall.finding import recall_among
from apps.tools.recall.findings import Figures, Findings, Trial, change_since
from apps.tools.recall.indexing import index_all
from apps.tools.recall.loading import current

KEPT_REPORTS = 100
INDEXING_SHARE = 0.2


def evaluation_samples(tags: Sequence[str]) -> QuerySet[Sample]:
    """Raises when there are none."""
    samples = Sample.objects.filter(
        kind=Sample.Kind.EVALUATION, approved=True, tool__state=State.PUBLISHED, tool__tags__contains=list(tags)
    )
    if not samples.exists():
        raise Conflict(_("There is nothing to test recall on. Give a published tool some evaluation samples first."))
    return samples


def make_report(run: Run, tags: list[str]) -> Result:
    index.wait_for_model(run)
    index_all(run, INDEXING_SHARE)
    rows = evaluation_samples(tags).order_by("tool__name", "text").values_list("tool__name", "key", "text")
    loaded, trials, by_meaning = current(run.job.organisation_id, tags), [], False
    note = _("Trying the evaluation samples")
    for done, (tool, key, text) in enumerate(rows):
        run.progress(INDEXING_SHARE + (1 - INDEXING_SHARE) * done / len(rows), note)
        found = recall_among(loaded.catalogue, loaded.embedder, text, 5)
        by_meaning |= found.ranking.by_meaning
        names = [each.name for each in found.tools]
        trials.append(Trial(key=f"{tool} {key}", question=text, tool=tool, recalled=names, matched=found.match == tool))

    figures, change = Figures.of(trials), None
    if last := RecallReport.objects.filter(tags=tags).order_by("created_at").last():
        change = change_since(Figures.model_validate(last, from_attributes=True), last.outcomes, trials)
    findings = Findings.of(trials, change)
    with run.transaction():
        report = RecallReport.objects.create(
            organisation_id=run.job.organisation_id,
            tags=tags,
            model=loaded.embedder.name if by_meaning else "",
            findings=findings.model_dump(),
            outcomes={each.key: each.is_first for each in trials},
            **dict(figures),
        )
        old = RecallReport.objects.order_by("-created_at").values("id")[KEPT_REPORTS:]
        RecallReport.objects.filter(id__in=old).only("id").delete()
        return run.succeed({"report_id": str(report.id), **dict(figures)})
