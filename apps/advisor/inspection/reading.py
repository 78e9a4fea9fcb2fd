"""What other parts may ask of inspection."""

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.advisor.inspection.models import IN_STATE, Finding, State


def open_findings(member: Member, account: AdAccount | None = None) -> list[Finding]:
    """Those not muted, the most money first.

    Each has a `title`, `text`, `action`, `stake` (money a day) and `stake_words`, and the `question` that diagnoses it.
    """
    found = Finding.visible_to(member).filter(IN_STATE[State.OPEN])
    return list(found.filter(account=account) if account else found)
