from functools import partial
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from apps.accounts import audit
from apps.accounts.models import Member, Role
from apps.ads.models import AdAccount
from apps.core.errors import Conflict
from apps.erasure.ad_accounts import erase_account
from apps.erasure.copies import following_copies
from apps.erasure.members import erase_member, sole_accounts_of
from apps.erasure.organisations import erase_organisation
from apps.jobs.registry import job
from apps.jobs.run import Run


@job("erasure.ad_account", label=_("Delete an ad account"))
def delete_account(run: Run, account_id: UUID) -> None:
    by = run.job.started_by
    with run.transaction():
        if account := AdAccount.objects.filter(id=account_id).select_for_update().first():
            if by and not account.deletable_by(by):
                raise Conflict(_("Others use this account too, so only an operator can delete it."))
            with following_copies(run.job.organisation_id, partial(run.progress, 0.5)) as copies:
                erase_account(copies, account_id)
            audit.record(by or run.job.organisation, "ad_account.delete", account)
        run.succeed(None)


@job("erasure.member", label=_("Delete a member"))
def delete_member(run: Run, member_id: UUID, with_accounts: bool) -> None:
    by = run.job.started_by
    with run.transaction():
        if member := Member.objects.filter(id=member_id).select_for_update().first():
            # Only somebody disabled is certain not to be the last operator.
            if member.is_active:
                raise Conflict(_("The member was enabled again, and so was not deleted."))
            operators = Member.objects.filter(role=Role.OPERATOR, is_active=True).order_by("created_at")
            heir = (by and operators.filter(id=by.id).first()) or operators.first()
            accounts = list(sole_accounts_of(member)) if with_accounts else []
            with following_copies(run.job.organisation_id, partial(run.progress, 0.5)) as copies:
                for account in accounts:
                    erase_account(copies, account.id)
                erase_member(copies, member, heir)
            for account in accounts:
                audit.record(by or run.job.organisation, "ad_account.delete", account)
            member.name = ""  # the entry names them by user name alone
            audit.record(by or run.job.organisation, "member.delete", member, heir=heir and heir.username)
        run.succeed(None)


@job("erasure.organisation", label=_("Delete the organisation"), tries=8)
def delete_organisation(run: Run) -> None:
    erase_organisation(run.job.organisation, partial(run.progress, 0.5))
