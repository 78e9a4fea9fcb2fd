"""Context variables: what the server tells a tool about its call."""

from collections.abc import Callable
from datetime import date
from typing import Any, Literal
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import JsonValue

from apps.accounts.models import Member
from apps.configuration.reading import configured
from apps.tools.tool import Context

Variable = Literal[
    "organisation", "organisation_id", "user", "user_id", "role", "account", "account_id", "today", "language"
]
VARIABLES: dict[Variable, StrOrPromise] = {
    "organisation": _("Organisation's name"),
    "organisation_id": _("Organisation's id"),
    "user": _("User name"),
    "user_id": _("User's id"),
    "role": _("Role"),
    "account": _("Ad account's name"),
    "account_id": _("Ad account's id"),
    "today": _("Today's date"),
    "language": _("Language"),
}

# The ad accounts that a member sees. `ads` lies above this app, and sets it.
ad_accounts: Callable[[Member], QuerySet[Any]]


def variables_of(context: Context) -> dict[str, JsonValue]:
    member = context.member
    return {
        "organisation": member.organisation.name,
        "organisation_id": str(member.organisation_id),
        "user": member.username,
        "user_id": str(member.id),
        "role": member.role,
        "account": context.account_name or None,
        "account_id": str(context.account_id) if context.account_id else None,
        "today": context.today.isoformat(),
        "language": get_language(),
    }


def context_of(member: Member, account_id: UUID | None = None, today: date | None = None, agent: str = "") -> Context:
    """For a call outside a turn. Another member's account is a 404."""
    settings = configured(member.organisation_id).settings
    if not account_id:
        return Context(member, today or timezone.localdate(), agent=agent, settings=settings)
    account = get_object_or_404(ad_accounts(member), id=account_id)  # noqa: F821
    return Context(member, today or account.today(), account.id, account.name, agent, {"account": account}, settings)
