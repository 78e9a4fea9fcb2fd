from apps.releases.plans import Plan
from apps.tools.actions import create_tool, is_free, publish_tool, save_version
from apps.tools.definition import define
from apps.tools.models import Registration
from tests.routes import OPERATORS, Route
from tests.tools.routes import CODE


def release(owner):
    if is_free("tried"):
        tool = create_tool(owner, "tried", define(CODE), publish=True)
        save_version(owner, tool, define({**CODE, "label": "New"}))
        publish_tool(owner, tool, plan=Plan())
    return {"release_id": Registration.objects.get(name="tried").release_id}


ROUTES = {
    "releases:evidence": Route(OPERATORS, release),
    "releases:move": Route(OPERATORS, release, data={"percent": 10}),
    "releases:stop": Route(OPERATORS, release),
    "GET /releases/{release_id}": Route(OPERATORS, release),
    "PATCH /releases/{release_id}/canary": Route(OPERATORS, release, data={"percent": 10}),
    "DELETE /releases/{release_id}/canary": Route(OPERATORS, release),
}
