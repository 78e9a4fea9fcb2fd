from tests.routes import ASKERS, OPERATORS, Route
from tests.traces.samples import record


def trace(owner):
    return {"trace_id": record(owner).pk}


ROUTES = {
    "traces:retention": Route(OPERATORS),
    "GET /traces/retention": Route(OPERATORS),
    "PUT /traces/retention": Route(OPERATORS, data={"days": 30}),
    "traces:list": Route(OPERATORS),
    "traces:detail": Route(ASKERS, trace, private=True),
    "GET /traces": Route(ASKERS),
    "GET /traces/{trace_id}": Route(ASKERS, trace, private=True),
    "POST /traces/{trace_id}/feedback": Route(ASKERS, trace, data={"rating": "up"}, personal=True),
}
