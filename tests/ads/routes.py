from uuid import uuid4

from apps.accounts.actions import add_member
from apps.ads.actions import create_account, start_import
from apps.ads.models import ColumnMapping
from apps.ads.pulls.actions import create_pull
from tests.ads.helpers import upload
from tests.routes import ASKERS, OPERATORS, Route

REPORT = "Date,Campaign,Spend\n2026-05-01,A,1\n"


def account(owner):
    return {"account_id": create_account(owner, "Shop").id}


def account_and_member(owner):
    return {**account(owner), "member_id": add_member(owner.organisation, uuid4().hex, "advertiser").id}


def source(owner):
    return {"import_id": start_import(owner, create_account(owner, "Shop"), upload(REPORT)).id}


def mapping(owner):
    made = ColumnMapping.objects.create(organisation=owner.organisation, signature="x", columns={}, made_by=owner)
    return {"mapping_id": made.id}


def sale(owner):
    return {**account(owner), "key": "618", "year": 2026}


def pull(owner):
    return {"pull_id": create_pull(owner, create_account(owner, "Shop"), **NEW_PULL).id}


NEW_PULL = {"name": "Daily", "kind": "url", "settings": {"url": "http://127.0.0.1/report.csv"}}
NEW_SALE = {"name": "店庆", "start": "2026-04-01", "end": "2026-04-03"}
OWN_SALE = Route(ASKERS, sale, private=True)
PULL = Route(OPERATORS, pull)
OWN_ACCOUNT = Route(ASKERS, account, private=True)
OWN_IMPORT = Route(ASKERS, source, private=True)
UPLOAD = Route(ASKERS, account, data={"file": upload(REPORT)}, private=True)

ROUTES = {
    "ads:accounts": Route(ASKERS),
    "ads:account": OWN_ACCOUNT,
    "ads:settings": OWN_ACCOUNT,
    "ads:plans": OWN_ACCOUNT,
    "ads:calendar": OWN_ACCOUNT,
    "ads:sale": OWN_SALE,
    "ads:reset_sale": OWN_SALE,
    "ads:pulls": Route(OPERATORS, account),
    "ads:new_pull": Route(OPERATORS, lambda owner: {**account(owner), "kind": "sql"}),
    "ads:pull": PULL,
    "ads:edit_pull": PULL,
    "ads:pull_now": PULL,
    "ads:delete_pull": PULL,
    "erasure:account": OWN_ACCOUNT,
    "ads:grant": Route(OPERATORS, account, data=lambda owner: {"member": owner.id}),
    "ads:revoke": Route(OPERATORS, account_and_member),
    "ads:upload": UPLOAD,
    "ads:import": OWN_IMPORT,
    "ads:import_status": OWN_IMPORT,
    "ads:undo": OWN_IMPORT,
    "ads:move": OWN_IMPORT,
    "ads:mappings": Route(ASKERS),
    "GET /ads/accounts": Route(ASKERS),
    "POST /ads/accounts": Route(ASKERS, data={"name": "Shop"}),
    "GET /ads/accounts/{account_id}": OWN_ACCOUNT,
    "PATCH /ads/accounts/{account_id}": Route(ASKERS, account, data={"name": "New"}, private=True),
    "DELETE /ads/accounts/{account_id}": OWN_ACCOUNT,
    "GET /ads/accounts/{account_id}/members": Route(OPERATORS, account),
    "PUT /ads/accounts/{account_id}/members/{member_id}": Route(OPERATORS, account_and_member),
    "DELETE /ads/accounts/{account_id}/members/{member_id}": Route(OPERATORS, account_and_member),
    "GET /ads/accounts/{account_id}/imports": OWN_ACCOUNT,
    "POST /ads/accounts/{account_id}/imports": UPLOAD,
    "GET /ads/imports/{import_id}": OWN_IMPORT,
    "POST /ads/imports/{import_id}/answer": Route(ASKERS, source, data={"date_order": "day_first"}, private=True),
    "POST /ads/imports/{import_id}/move": Route(ASKERS, source, data={"name": "New"}, private=True),
    "POST /ads/imports/{import_id}/undo": OWN_IMPORT,
    "GET /ads/accounts/{account_id}/plans": OWN_ACCOUNT,
    "PATCH /ads/accounts/{account_id}/plans": Route(ASKERS, account, data={"plans": []}, private=True),
    "GET /ads/accounts/{account_id}/sales": OWN_ACCOUNT,
    "POST /ads/accounts/{account_id}/sales": Route(ASKERS, account, data=NEW_SALE, private=True),
    "PATCH /ads/accounts/{account_id}/sales/{key}/{year}": Route(ASKERS, sale, data={"enabled": False}, private=True),
    "DELETE /ads/accounts/{account_id}/sales/{key}/{year}": OWN_SALE,
    "GET /ads/accounts/{account_id}/pulls": Route(OPERATORS, account),
    "POST /ads/accounts/{account_id}/pulls": Route(OPERATORS, account, data=NEW_PULL),
    "GET /ads/pulls/{pull_id}": PULL,
    "PATCH /ads/pulls/{pull_id}": Route(OPERATORS, pull, data={"hour": 7}),
    "DELETE /ads/pulls/{pull_id}": PULL,
    "GET /ads/pulls/{pull_id}/runs": PULL,
    "POST /ads/pulls/{pull_id}/runs": PULL,
    "GET /ads/mappings": Route(ASKERS),
    "DELETE /ads/mappings/{mapping_id}": Route(ASKERS, mapping, private=True),
}
