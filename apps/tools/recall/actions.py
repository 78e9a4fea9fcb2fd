from collections.abc import Iterable

from django.db import transaction
from django.urls import reverse

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.punctuation import commas
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.tools.actions import clean_tags
from apps.tools.models import RecallReport
from apps.tools.recall import tasks
from apps.tools.recall.reporting import evaluation_samples


@transaction.atomic
def start_report(by: Member, tags: Iterable[str] = ()) -> Job:
    """Among the published tools that have all of the tags."""
    tags = sorted(clean_tags(tags))
    count = evaluation_samples(tags).count()
    job = enqueue(tasks.recall_report(tags), by, subject=commas(tags), link=reverse("recall:reports"))
    audit.record(by, "recall.report", job, tags=tags, samples=count)
    return job


@transaction.atomic
def delete_report(by: Member, report: RecallReport) -> None:
    audit.record(by, "recall.delete_report", report)
    report.delete()
