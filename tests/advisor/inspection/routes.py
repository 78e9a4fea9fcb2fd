from datetime import date

from apps.ads.actions import create_account
from apps.advisor.inspection.models import Finding
from apps.advisor.inspection.rules.actions import add_rule
from apps.advisor.inspection.signs import Kind, Sign
from tests.ads.helpers import load_report
from tests.ads.routes import OWN_ACCOUNT, REPORT, account
from tests.routes import ASKERS, Route


def finding(owner):
    made = Finding(organisation=owner.organisation, account=create_account(owner, "Shop"))
    made.show(Sign(kind=Kind.STALE, since=date(2026, 5, 1), until=date(2026, 5, 1)), None)
    made.save()
    return {"finding_id": made.id}


def rule(owner):
    shop = create_account(owner, "Shop")
    load_report(shop, REPORT)
    return {"rule_id": add_rule(owner, shop, "spend over 500").id}


OWN_FINDING = Route(ASKERS, finding, private=True)
OWN_RULE = Route(ASKERS, rule, personal=True)

ROUTES = {
    "inspection:findings": Route(ASKERS),
    "inspection:muted": Route(ASKERS),
    "inspection:cleared": Route(ASKERS),
    "inspection:finding": OWN_FINDING,
    "inspection:mute": OWN_FINDING,
    "inspection:unmute": OWN_FINDING,
    "inspection:inspect": OWN_ACCOUNT,
    "inspection:rules": Route(ASKERS),
    "inspection:pause_rule": OWN_RULE,
    "inspection:resume_rule": OWN_RULE,
    "inspection:delete_rule": OWN_RULE,
    "GET /ads/accounts/{account_id}/inspection": OWN_ACCOUNT,
    "POST /ads/accounts/{account_id}/inspection": OWN_ACCOUNT,
    "GET /findings": Route(ASKERS),
    "GET /findings/{finding_id}": OWN_FINDING,
    "POST /findings/{finding_id}/mute": Route(ASKERS, finding, data={"days": 7}, private=True),
    "DELETE /findings/{finding_id}/mute": OWN_FINDING,
    "GET /ads/accounts/{account_id}/rules": OWN_ACCOUNT,
    "POST /ads/accounts/{account_id}/rules": Route(ASKERS, account, data={"text": "spend over 5"}, private=True),
    "PATCH /rules/{rule_id}": Route(ASKERS, rule, data={"paused": True}, personal=True),
    "DELETE /rules/{rule_id}": OWN_RULE,
}
