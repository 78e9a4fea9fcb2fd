from apps.advisor.copy.terms.actions import save_term
from tests.routes import ASKERS, OPERATORS, Route


def term(owner):
    return {"term_id": save_term(owner, None, "神器", "house", "", [], True).pk}


ROUTES = {
    "copy:list": Route(OPERATORS),
    "copy:trial": Route(OPERATORS),
    "copy:new": Route(OPERATORS),
    "copy:edit": Route(OPERATORS, term),
    "copy:delete": Route(OPERATORS, term),
    "POST /copy/check": Route(ASKERS, data={"lines": ["The best"]}),
    "GET /copy/placements": Route(ASKERS),
    "GET /copy/terms": Route(OPERATORS),
    "POST /copy/terms": Route(OPERATORS, data={"text": "yyds"}),
    "GET /copy/terms/{term_id}": Route(OPERATORS, term),
    "PATCH /copy/terms/{term_id}": Route(OPERATORS, term, data={"is_on": False}),
    "DELETE /copy/terms/{term_id}": Route(OPERATORS, term),
}
