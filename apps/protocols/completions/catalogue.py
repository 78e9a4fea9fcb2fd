"""The models on offer. Chat clients have a picker for the model and none for an ad account, so each account is one."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.core.errors import Problem

MODEL = "adsteward"


class NoSuchModel(Problem):
    status = 404


def models_for(member: Member) -> list[dict[str, Any]]:
    accounts = list(AdAccount.visible_to(member).order_by("name", "id"))
    return [described(None), *(map(described, accounts) if len(accounts) > 1 else ())]


def described(account: AdAccount | None) -> dict[str, Any]:
    return {
        "id": f"{MODEL}:{account.id}" if account else MODEL,
        "object": "model",
        "created": int(account.created_at.timestamp()) if account else 0,
        "owned_by": MODEL,
        "name": f"AdSteward · {account.name}" if account else "AdSteward",
    }


def account_of(member: Member, model: str) -> AdAccount | None:
    if model == MODEL:
        return None
    name, _colon, account_id = model.partition(":")
    try:
        if name == MODEL:
            return AdAccount.visible_to(member).get(id=UUID(account_id))
    except (ValueError, AdAccount.DoesNotExist):
        pass
    raise NoSuchModel(_("There is no model “%(model)s” here. Use “adsteward”.") % {"model": model[:100]})
