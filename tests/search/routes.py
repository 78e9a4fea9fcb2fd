from tests.routes import OPERATORS, Route

ROUTES = {
    "search:model": Route(OPERATORS),
    "search:status": Route(("operator", "annotator")),
    "search:download": Route(OPERATORS),
    "GET /search/model": Route(OPERATORS),
    "PUT /search/model": Route(OPERATORS, data={"kind": "default"}),
}
