from django.dispatch import receiver

from apps.evaluation.cases.actions import returned
from apps.evaluation.cases.models import Case
from apps.traces import tallies
from apps.traces.models import Status


@receiver(returned)
def count_unanswered(case: Case, is_new: bool, **_others: object) -> None:
    """Every unanswered turn becomes a case, whose group says which questions are alike."""
    if is_new and case.status in (Status.UNSUPPORTED, Status.FAILED):
        tallies.add(case.organisation_id, case.trace.created_at, {tallies.UNANSWERED: {str(case.group_id): 1}})
