from apps.agents.console.actions import save_version
from apps.agents.console.versions import latest, release_of
from tests.routes import OPERATORS, Route


def version(owner):
    based_on = latest(release_of(owner.organisation_id)).number
    return {"number": save_version(owner, {"policy": {"actions": 3}}, based_on).number}


ANY, VERSION = Route(OPERATORS), Route(OPERATORS, version)

ROUTES = {
    "assistant:edit": ANY,
    "assistant:try": ANY,
    "assistant:versions": ANY,
    "assistant:roll_back": ANY,
    "assistant:publish": VERSION,
    "GET /assistant": ANY,
    "GET /assistant/versions": ANY,
    "POST /assistant/versions": Route(OPERATORS, data={"settings": {}, "based_on": 0}),
    "GET /assistant/versions/{number}": VERSION,
    "POST /assistant/versions/{number}/publish": VERSION,
    "POST /assistant/rollback": ANY,
    "GET /assistant/comparison": Route(OPERATORS, data={"old": 0, "new": 0}),
    "GET /assistant/prompts": ANY,
}
