from datetime import date
from uuid import UUID

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from apps.accounts.access import ASKERS, Key, member_of
from apps.ads.calendar import actions
from apps.ads.calendar.reading import Entry, entries
from apps.ads.views.accounts import find_account
from apps.core.api import paged

router = Router(auth=Key(*ASKERS))


class SaleItem(Schema):
    key: str
    year: int
    name: str
    start: date | None = Field(None, alias="period.start", description="Null while this year's dates are not known.")
    end: date | None = Field(None, alias="period.end")
    own: bool
    yearly: bool
    enabled: bool
    moved: bool


class NewSale(Schema):
    name: str
    start: date
    end: date
    yearly: bool = False


class SaleEdit(Schema):
    name: str | None = None
    start: date | None = None
    end: date | None = None
    enabled: bool | None = None
    every_year: bool = Field(False, description="Apply `enabled` to every year.")


@router.get("/ads/accounts/{account_id}/sales", response=list[SaleItem])
@paged
def list_sales(request: HttpRequest, account_id: UUID, year: int | None = None) -> list[Entry]:
    account = find_account(request, account_id)
    year = year or account.today().year
    return entries(account, year, year)


@router.post("/ads/accounts/{account_id}/sales", response={201: SaleItem})
def add_sale(request: HttpRequest, account_id: UUID, body: NewSale) -> Status[Entry]:
    return Status(201, actions.add_sale(member_of(request), find_account(request, account_id), **body.model_dump()))


@router.patch("/ads/accounts/{account_id}/sales/{key}/{year}", response=SaleItem)
def change_sale(request: HttpRequest, account_id: UUID, key: str, year: int, body: SaleEdit) -> Entry:
    account = find_account(request, account_id)
    return actions.change_sale(member_of(request), account, actions.find_entry(account, key, year), **body.model_dump())


@router.delete("/ads/accounts/{account_id}/sales/{key}/{year}", response={204: None})
def reset_sale(request: HttpRequest, account_id: UUID, key: str, year: int) -> None:
    """Delete an own sale, in every year, or give a shipped one back its usual dates in this year."""
    account = find_account(request, account_id)
    actions.reset_sale(member_of(request), account, actions.find_entry(account, key, year))
