from tests.routes import OPERATORS, Route

ROUTES = {"GET /overview/figures": Route(OPERATORS)}
