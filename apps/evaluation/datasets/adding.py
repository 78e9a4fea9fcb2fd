"""Many cases at once, each with what its label expects."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.http import Http404

from apps.accounts.models import Member
from apps.evaluation.cases.models import Case
from apps.evaluation.datasets import actions
from apps.evaluation.datasets.models import Dataset, DatasetVersion
from apps.evaluation.scoring.expectation import Expectation

MAX_CASES = 1000


@transaction.atomic
def add_cases(by: Member, dataset: Dataset, case_ids: Iterable[UUID]) -> DatasetVersion:
    """A case that is there already stays as it is, since its item may have been edited."""
    wanted = set(case_ids)
    cases = Case.objects.filter(id__in=wanted).order_by("created_at")
    if len(cases) != len(wanted):
        raise Http404
    actions.lock(dataset)
    held = set(dataset.items.filter(key__in=wanted).values_list("key", flat=True))
    labelled = dict(cases.filter(labels__settled=True).values_list("id", "labels__expectation"))
    items = [
        actions.item_of(dataset, each, Expectation.model_validate(labelled.get(each.id, {})))
        for each in cases
        if each.id not in held
    ]
    return actions.change(by, dataset, items)
