"""The ad accounts that a member can ask about, and the one that is selected."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Max, Q

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.agents.models import Conversation


@dataclass(frozen=True)
class Picker:
    # Each has `data_end`, the last day of its figures, and `newest_report`.
    accounts: list[AdAccount]
    selected: AdAccount | None


def picker_for(member: Member, wanted: UUID | None) -> Picker:
    """Select the account wanted, else the one last talked about, else the newest, real figures before simulated."""
    filled = Q(reports__rows__gt=0)
    accounts = list(
        AdAccount.visible_to(member)
        .annotate(data_end=Max("reports__end", filter=filled), newest_report=Max("reports__created_at", filter=filled))
        .order_by("simulated", "name")
    )
    by_id = {account.id: account for account in accounts}
    if wanted not in by_id:
        recent = Conversation.visible_to(member).filter(account__in=by_id).order_by("-updated_at")
        wanted = recent.values_list("account", flat=True).first()
    best = max(accounts, key=lambda each: (bool(each.newest_report), not each.simulated, each.created_at), default=None)
    return Picker(list(accounts), by_id[wanted] if wanted else best)
