from apps.agents.defined.actions import create_agent
from apps.agents.defined.catalogue import own_agents
from apps.agents.defined.specs import Defined
from tests.routes import OPERATORS, Route

SPEC = {"kind": "defined", "description": "Helps", "instructions": "Help."}


def agent(owner):
    return own_agents().filter(name="routed_agent").first() or create_agent(owner, "routed_agent", Defined(**SPEC))


def named(owner):
    return {"name": agent(owner).name}


ROUTES = {
    "agents:list": Route(OPERATORS),
    "agents:new": Route(OPERATORS),
    "agents:try": Route(OPERATORS),
    "agents:edit": Route(OPERATORS, lambda owner: {"agent_id": agent(owner).id}),
    "GET /agents": Route(OPERATORS),
    "POST /agents": Route(OPERATORS, data={"name": "new", "definition": SPEC}),
    "GET /agents/{name}": Route(OPERATORS, named),
    "PUT /agents/{name}": Route(OPERATORS, named, data={"definition": SPEC}),
    "DELETE /agents/{name}": Route(OPERATORS, named),
    "POST /agents/{name}/try": Route(OPERATORS, named, data={"input": "Hello"}),
}
