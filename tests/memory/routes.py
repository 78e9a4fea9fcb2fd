from apps.agents.memory.actions import remember
from tests.routes import ASKERS, Route


def memory(owner):
    return {"memory_id": remember(owner, "I sell tents").pk}


ROUTES = {
    "memory:list": Route(ASKERS),
    "memory:delete": Route(ASKERS, memory, private=True, personal=True),
    "GET /memories": Route(ASKERS),
    "POST /memories": Route(ASKERS, data={"text": "I sell tents"}),
    "DELETE /memories": Route(ASKERS),
    "DELETE /memories/{memory_id}": Route(ASKERS, memory, private=True, personal=True),
}
