from django.core.files.uploadedfile import SimpleUploadedFile

from apps.stories.actions import create_story
from apps.stories.definition import Story
from apps.stories.models import StoredStory
from tests.routes import OPERATORS, Route

HELLO = {"triggers": ["Say hello"], "reply": [{"type": "text", "text": "Hello"}]}
SOURCE = {"definition": HELLO}


def story(owner):
    found = StoredStory.objects.filter(name="routed").first()
    return found or create_story(owner, "routed", Story.read(HELLO), publish=True)


def by_id(owner):
    return {"story_id": story(owner).id}


def named(owner):
    return {"name": story(owner).name}


def skill(_owner):
    return {"file": SimpleUploadedFile("SKILL.md", b"---\nname: hello\n---\n## Trigger\n- Say hello\n")}


PAGES = ("story", "edit", "trial", "runs", "owner", "export", "versions", "roll_back", "offline", "delete")
ROUTES = {
    **{f"stories:{name}": Route(OPERATORS) for name in ("list", "new", "import")},
    **{f"stories:{name}": Route(OPERATORS, by_id) for name in PAGES},
    "stories:publish": Route(OPERATORS, lambda owner: {**by_id(owner), "number": 1}),
    "GET /stories": Route(OPERATORS),
    "POST /stories": Route(OPERATORS, data={"name": "hello", **SOURCE}),
    "GET /stories/statistics": Route(OPERATORS),
    "POST /stories/validate": Route(OPERATORS, data=SOURCE),
    "POST /stories/dry-run": Route(OPERATORS, data={"question": "Say hello", **SOURCE}),
    "POST /stories/imports": Route(OPERATORS, data=skill),
    "GET /stories/{name}": Route(OPERATORS, named),
    "PATCH /stories/{name}": Route(OPERATORS, named, data=lambda owner: {"owner_id": str(owner.id)}),
    "DELETE /stories/{name}": Route(OPERATORS, named),
    "POST /stories/{name}/versions": Route(OPERATORS, named, data=SOURCE),
    "GET /stories/{name}/versions/{number}": Route(OPERATORS, lambda owner: {**named(owner), "number": 1}),
    "POST /stories/{name}/dry-run": Route(OPERATORS, named, data={"question": "Say hello"}),
    **{f"POST /stories/{{name}}/{verb}": Route(OPERATORS, named) for verb in ("publish", "rollback", "offline")},
    **{
        f"GET /stories/{{name}}/{part}": Route(OPERATORS, named)
        for part in ("versions", "comparison", "runs", "statistics", "export")
    },
}
