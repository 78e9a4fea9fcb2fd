from apps.ads.actions import create_account
from apps.ads.synonyms.actions import add_synonym
from tests.routes import OPERATORS, Route


def synonym(owner):
    return {"synonym_id": add_synonym(owner, "burn", "spend").pk}


def account(owner):
    return {"account_id": create_account(owner, "Shop").pk}


ROUTES = {
    "synonyms:reading": Route(OPERATORS),
    "POST /ads/accounts/{account_id}/readings": Route(OPERATORS, account, data={"question": "spend"}),
    "synonyms:list": Route(OPERATORS),
    "synonyms:new": Route(OPERATORS),
    "synonyms:edit": Route(OPERATORS, synonym),
    "synonyms:delete": Route(OPERATORS, synonym),
    "GET /ads/synonyms": Route(OPERATORS),
    "POST /ads/synonyms": Route(OPERATORS, data={"phrase": "payback", "meaning": "ROI"}),
    "GET /ads/synonyms/{synonym_id}": Route(OPERATORS, synonym),
    "PATCH /ads/synonyms/{synonym_id}": Route(OPERATORS, synonym, data={"meaning": "clicks"}),
    "DELETE /ads/synonyms/{synonym_id}": Route(OPERATORS, synonym),
}
