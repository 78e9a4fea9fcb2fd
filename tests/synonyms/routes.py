from apps.ads.synonyms.actions import add_synonym
from tests.routes import OPERATORS, Route


def synonym(owner):
    return {"synonym_id": add_synonym(owner, "burn", "spend").pk}


ROUTES = {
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
