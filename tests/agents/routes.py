from tests.routes import ASKERS, Route

ROUTES = {"POST /ask": Route(ASKERS, data={"input": "spend yesterday"})}
