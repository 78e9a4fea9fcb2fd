"""What a member is given next."""

from apps.accounts.models import Member
from apps.evaluation.labels import claims, reviewing
from apps.evaluation.labels.models import Claim, Queue
from apps.evaluation.reviews.models import Review

# A ticket's deadline runs while its replay waits. A task's many reviews must not hold back the cases.
URGENT = "replay"


def next_review(member: Member) -> Review | None:
    return reviewing.claim_review(member, subject=URGENT) or reviewing.claim_review(member)


def next_for(member: Member, queue: Queue | None = None) -> Claim | Review | None:
    if queue:
        return claims.claim_next(member, queue)
    return reviewing.claim_review(member, subject=URGENT) or claims.claim_next(member) or reviewing.claim_review(member)
