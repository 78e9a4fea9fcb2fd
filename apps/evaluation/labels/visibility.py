"""Whose labels a member may see. Agreement means something only while each judges alone."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.models import Member
from apps.evaluation.cases.masking import mask
from apps.evaluation.cases.models import Case
from apps.evaluation.labels import queues
from apps.evaluation.labels.models import INDEPENDENT, Label


def visible_to(viewer: Member) -> QuerySet[Label]:
    """An annotator sees their own, a ruling, a verdict that one person gave alone, and then a model's.

    An operator sees all, but for those of a case that the operator has claimed.
    """
    labels = Label.objects.select_related("by")
    of_case = Label.objects.filter(case=OuterRef("case"))
    own = Q(by=viewer, model="")
    if viewer.is_operator:
        return labels.filter(own | ~Q(case__in=queues.live_claims().filter(member=viewer).values("case")))
    alone = Q(settled=True) & (Q(is_ruling=True) | ~Exists(of_case.filter(INDEPENDENT, settled=False)))
    return labels.filter(own | alone | ~Q(model="") & Exists(of_case.filter(own | Q(settled=True))))


def labels_of(case: Case, viewer: Member) -> list[Label]:
    return [as_seen(each, viewer) for each in visible_to(viewer).filter(case=case).order_by("created_at")]


def as_seen(label: Label, viewer: Member) -> Label:
    """To be shown, not saved. Somebody else may have typed a number that is masked for this viewer."""
    if not viewer.is_operator and label.by_id != viewer.id:
        label.note, label.expectation = mask(label.note), mask(label.expectation)
    return label


def verdict_for(member: Member, case: Case) -> Label | None:
    """The label that the member can build on: the verdict, or their own where two agreed on it."""
    if not (settled := case.labels.filter(settled=True).first()):
        return None
    if settled.is_ruling or member.is_operator:
        return settled
    return case.labels.filter(INDEPENDENT, by=member).first() or visible_to(member).filter(id=settled.id).first()
