from dataclasses import dataclass
from datetime import date
from uuid import UUID

from apps.accounts.models import Member
from apps.tools.agents import CONTROLLER
from apps.tools.context import context_of
from apps.tools.tool import Context


@dataclass(frozen=True)
class Visit:
    """What the key and the address say of a request. No argument that the client's model writes can change it."""

    member: Member
    account_id: UUID | None
    today: date | None
    site: str

    def context(self) -> Context:
        """A client's model gets what chat would get for this member, and no more."""
        return context_of(self.member, self.account_id, self.today, CONTROLLER)
