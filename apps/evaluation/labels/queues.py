"""Which cases wait, and for whom. A queue is a filter, so a change to it holds for old cases too."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from apps.accounts.models import Member, Role
from apps.evaluation.cases.models import Case
from apps.evaluation.labels.models import INDEPENDENT, Claim, Label, Queue

STAFF = (Role.ANNOTATOR, Role.OPERATOR)
# An empty Q would vanish from an OR or a NOT.
EVERY, NONE = Q(pk__isnull=False), Q(pk__in=[])


def staff() -> QuerySet[Member]:
    return Member.objects.filter(role__in=STAFF, is_active=True).order_by("role", "username")


def every_queue() -> QuerySet[Queue]:
    return Queue.objects.prefetch_related("annotators").order_by("name")


def passing(queue: Queue) -> Q:
    lists = {"reasons__overlap": queue.reasons, "route__in": queue.routes, "status__in": queue.statuses}
    words = [Q(masked_question__icontains=word) for word in queue.words]
    return EVERY & Q(**{name: values for name, values in lists.items() if values}) & reduce(or_, words, Q())


def in_any(queues: Iterable[Queue]) -> Q:
    return reduce(or_, map(passing, queues), NONE)


def is_open_to(queue: Queue, member: Member) -> bool:
    """A queue whose annotators have all left is everyone's again."""
    assigned = [each for each in queue.annotators.all() if each.is_active and each.role in STAFF]
    return member.is_operator or not assigned or member in assigned


def queues_of(member: Member) -> list[Queue]:
    return [each for each in every_queue() if is_open_to(each, member)]


def open_to(member: Member) -> Q:
    """The member's own queues, and whatever no queue reserves for others."""
    queues = list(every_queue())
    own = in_any(each for each in queues if member in each.annotators.all())
    return own | ~in_any(each for each in queues if not is_open_to(each, member))


def doubled() -> Q:
    return in_any(Queue.objects.filter(double=True))


def holds(case: Case, condition: Q) -> bool:
    return Case.objects.filter(condition, id=case.id).exists()


def live_claims() -> QuerySet[Claim]:
    lasting = Q(until=None) | Q(until__gt=timezone.now())
    return Claim.objects.filter(lasting, skipped=False, member__is_active=True, member__role__in=STAFF)


def count_of(rows: QuerySet[Label] | QuerySet[Claim]) -> Coalesce:
    """Of the outer query's case."""
    counted = rows.filter(case=OuterRef("pk")).order_by().values("case").annotate(count=Count("*"))
    return Coalesce(Subquery(counted.values("count")), 0)


def unsettled() -> QuerySet[Any]:
    """Cases, which can be filtered by the number of labels `given`."""
    return Case.objects.filter(is_settled=False).alias(given=count_of(Label.objects.filter(INDEPENDENT)))


def waiting() -> QuerySet[Case]:
    """Those that still need an annotator. Their number is the length of the queue."""
    return unsettled().filter(given__lt=2).exclude(reasons=[])


def conflicts() -> QuerySet[Case]:
    return unsettled().filter(given__gte=2, id__in=Label.objects.filter(INDEPENDENT, settled=False).values("case"))


def with_room_for(member: Member) -> QuerySet[Any]:
    """A case has one seat, or two when it is labelled doubly. A label or a live claim takes one."""
    own = Label.objects.filter(INDEPENDENT, case=OuterRef("pk"), by=member)
    taken = count_of(Label.objects.filter(INDEPENDENT)) + count_of(live_claims().exclude(member=member))
    others: QuerySet[Any] = unsettled().filter(~Exists(own)).alias(taken=taken)
    return others.filter(Q(taken=0) | Q(doubled(), taken=1))


def offered_to(member: Member, queue: Queue | None = None) -> QuerySet[Case]:
    skipped = Claim.objects.filter(case=OuterRef("pk"), member=member, skipped=True)
    held = Q(id__in=live_claims().filter(member=member).values("case"))
    cases = with_room_for(member).filter(~Exists(skipped), open_to(member) | held).exclude(reasons=[])
    return cases.filter(passing(queue)) if queue else cases


def counted(queues: Iterable[Queue]) -> list[tuple[Queue, int]]:
    """Each with its length, in one query."""
    named = {f"queue_{number}": each for number, each in enumerate(queues)}
    lengths = waiting().aggregate(**{name: Count("pk", filter=passing(each)) for name, each in named.items()})
    return [(each, lengths[name]) for name, each in named.items()]
