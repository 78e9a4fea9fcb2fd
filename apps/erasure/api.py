"""An ad account's and a member's operations join their own routers, since a path belongs to one router."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Status

from apps.accounts import api as accounts
from apps.accounts.access import member_of
from apps.accounts.models import Member
from apps.ads import api as ads
from apps.ads.views.accounts import find_account
from apps.erasure import actions
from apps.jobs.api import Accepted

router = Router(auth=accounts.OPERATORS, tags=["accounts"])


@ads.router.delete("/ads/accounts/{account_id}", response={202: Accepted})
def delete_account(request: HttpRequest, account_id: UUID) -> Status[Accepted]:
    """With its figures, and every answer about it."""
    job = actions.delete_account(member_of(request), find_account(request, account_id))
    return Status(202, Accepted(job_id=job.id))


@accounts.router.delete("/members/{uuid:member_id}", auth=accounts.OPERATORS, response={202: Accepted})
def delete_member(request: HttpRequest, member_id: UUID, with_accounts: bool = False) -> Status[Accepted]:
    """What they looked after becomes yours. `with_accounts` also deletes the ad accounts that only they were given."""
    member = get_object_or_404(Member, pk=member_id)
    return Status(
        202, Accepted(job_id=actions.delete_member(member_of(request), member, with_accounts=with_accounts).id)
    )


@router.delete("/organisation", response={202: None})
def delete_organisation(request: HttpRequest, confirm: str = "") -> Status[None]:
    """`confirm` is its name. Every key stops at once, yours too, so there is no job to follow."""
    actions.delete_organisation(member_of(request), confirm)
    return Status(202, None)
