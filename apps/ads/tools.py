"""What this app offers to plans."""

from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.ads.query.result import Result
from apps.ads.query.run import run
from apps.ads.query.spec import Query
from apps.core.errors import Problem
from apps.core.memo import once
from apps.tools.agents import DATA
from apps.tools.tool import Context, built_in

QUERY_TOOL = "query_reports"


def context_for(member: Member, account: AdAccount | None, today: date) -> Context:
    """For an account that the member is already known to see."""
    return Context(
        member, today, account.id if account else None, account.name if account else "", loaded={"account": account}
    )


def account_in(context: Context) -> AdAccount | None:
    def read() -> AdAccount | None:
        return (
            AdAccount.visible_to(context.member).filter(id=context.account_id).first() if context.account_id else None
        )

    return once(context.loaded, "account", read)


@built_in(QUERY_TOOL, gettext_lazy("Reading the reports"), tags=[DATA], title=gettext_lazy("Report query"))
def query_reports(context: Context, query: Query) -> Result:
    """Totals, rankings, breakdowns, trends and comparisons from the ad account's reports."""
    account = account_in(context)
    if not account:
        raise Problem(_("Choose an ad account first."))
    return run(catalog_of(account), query)
