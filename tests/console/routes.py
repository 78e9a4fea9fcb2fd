from django.core.files.uploadedfile import SimpleUploadedFile

from apps.tools import direct
from apps.tools.actions import create_tool
from apps.tools.definition import define
from apps.tools.models import Registration
from apps.tools.registry import tool_at
from tests.routes import OPERATORS, Route

CODE = "def run(arguments, context):\n    return 1\n"


def registered(owner, name="console_tool", **more):
    found = Registration.objects.filter(name=name).first()
    return found or create_tool(owner, name, define({"kind": "python", "code": CODE, **more}))


def tool(owner):
    return {"tool_id": registered(owner).id}


def version(owner):
    return {**tool(owner), "number": 1}


def name(owner):
    return {"name": registered(owner).name}


def confirmation(owner):
    writer = tool_at(registered(owner, "console_writer", writes=True))
    return {"confirmation_id": direct.try_tool(owner, writer, {}, confirmed=False).confirmation.id}


ROUTES = {
    **{f"tools:{page}": Route(OPERATORS) for page in ("list", "new", "named", "export", "import")},
    **{
        f"tools:{page}": Route(OPERATORS, tool)
        for page in ("tool", "trial", "edit", "versions", "roll_back", "offline", "delete", "access", "calls")
    },
    "tools:publish": Route(OPERATORS, version),
    "tools:answer": Route(OPERATORS, confirmation, personal=True),
    "POST /tool-playground": Route(OPERATORS, data={"code": CODE}),
    "GET /tool-files": Route(OPERATORS),
    "POST /tool-files": Route(OPERATORS, data={"file": SimpleUploadedFile("tools.yaml", b"tools: []")}),
    "GET /tools/{name}/comparison": Route(OPERATORS, name, data={"old": 1, "new": 1}),
    "GET /tools/{name}/statistics": Route(OPERATORS, name),
    "GET /tools/{name}/calls": Route(OPERATORS, name),
}
