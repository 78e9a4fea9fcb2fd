from uuid import uuid4

from apps.accounts.actions import add_member, issue_key
from apps.accounts.models import ApiKey
from apps.accounts.notices import notify
from tests.routes import EVERYONE, OPERATORS, PUBLIC, Route


def member(owner):
    return {"member_id": add_member(owner.organisation, uuid4().hex, "advertiser").pk}


def key(owner):
    issue_key(owner, "Reports")
    return {"key_id": ApiKey.objects.latest("created_at").pk}


def notice(owner):
    return {"notice_id": notify(owner, "Your report is in.").pk}


ROUTES = {
    "accounts:login": Route(PUBLIC),
    "accounts:logout": Route(PUBLIC),
    "accounts:language": Route(PUBLIC),
    "accounts:choose_password": Route(PUBLIC, lambda owner: {"member_id": owner.pk, "token": "wrong"}),
    "accounts:home": Route(EVERYONE),
    "accounts:password": Route(EVERYONE),
    "accounts:overview": Route(OPERATORS),
    "accounts:members": Route(OPERATORS),
    "accounts:invite": Route(OPERATORS),
    "accounts:member": Route(OPERATORS, member),
    "accounts:enable": Route(OPERATORS, member),
    "accounts:disable": Route(OPERATORS, member),
    "accounts:reset_password": Route(OPERATORS, member),
    "accounts:keys": Route(EVERYONE),
    "accounts:new_key": Route(EVERYONE),
    "accounts:revoke_key": Route(EVERYONE, key, private=True),
    "accounts:audit": Route(OPERATORS),
    "accounts:notices": Route(EVERYONE),
    "accounts:read_notices": Route(EVERYONE),
    "accounts:notice": Route(EVERYONE, notice, personal=True),
    "accounts:claim_popup": Route(EVERYONE, data={"tab": "1-2"}),
    "accounts:popup_shown": Route(EVERYONE, notice, personal=True),
    "POST /notices/{notice_id}/shown": Route(EVERYONE, notice, personal=True),
    "GET /me": Route(EVERYONE),
    "POST /me/password": Route(EVERYONE),
    "GET /overview": Route(OPERATORS),
    "GET /members": Route(OPERATORS),
    "POST /members": Route(OPERATORS),
    "GET /members/{member_id}": Route(OPERATORS, member),
    "PATCH /members/{member_id}": Route(OPERATORS, member, data={"role": "operator"}),
    "POST /members/{member_id}/password-reset": Route(OPERATORS, member),
    "GET /keys": Route(EVERYONE),
    "POST /keys": Route(EVERYONE, data={"name": "Reports"}),
    "DELETE /keys/{key_id}": Route(EVERYONE, key, private=True),
    "GET /audit": Route(OPERATORS),
    "GET /notices": Route(EVERYONE),
    "POST /notices/read": Route(EVERYONE),
    "POST /notices/{notice_id}/read": Route(EVERYONE, notice, personal=True),
}
