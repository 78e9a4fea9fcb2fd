from apps.tools.actions import create_tool, is_free
from apps.tools.calling import Caller, NeedsConfirmation
from apps.tools.confirmations import ask_for
from apps.tools.context import context_of
from apps.tools.definition import define
from apps.tools.registry import find
from apps.traces.recorder import Recorder
from tests.routes import ASKERS, OPERATORS, Route

CODE = {"kind": "python", "code": "def run(arguments, context):\n    return 1\n"}


def named(owner):
    if is_free("routed"):
        create_tool(owner, "routed", define({**CODE, "writes": True}), tags=["agent"], publish=True)
    return {"name": "routed"}


def version(owner):
    return {**named(owner), "number": 1}


def confirmation(owner):
    try:
        Caller(context_of(owner, agent="agent"), Recorder())(find(named(owner)["name"]), {})
    except NeedsConfirmation as pause:
        return {"confirmation_id": ask_for(owner, pause).id}


ROUTES = {
    "GET /tools": Route(OPERATORS),
    "POST /tools": Route(OPERATORS, data={"name": "new", **CODE}),
    "GET /tools/{name}": Route(OPERATORS, named),
    "PATCH /tools/{name}": Route(OPERATORS, named, data={"tags": []}),
    "DELETE /tools/{name}": Route(OPERATORS, named),
    "GET /tools/{name}/versions": Route(OPERATORS, named),
    "POST /tools/{name}/versions": Route(OPERATORS, named, data=CODE),
    "GET /tools/{name}/versions/{number}": Route(OPERATORS, version),
    "POST /tools/{name}/publish": Route(OPERATORS, named),
    "POST /tools/{name}/rollback": Route(OPERATORS, named),
    "POST /tools/{name}/offline": Route(OPERATORS, named),
    "POST /tools/{name}/call": Route(OPERATORS, named, data={"arguments": {}}),
    "GET /confirmations": Route(ASKERS),
    "GET /confirmations/{confirmation_id}": Route(ASKERS, confirmation, personal=True),
    "POST /confirmations/{confirmation_id}": Route(ASKERS, confirmation, personal=True),
    "DELETE /confirmations/{confirmation_id}": Route(ASKERS, confirmation, personal=True),
}
