from uuid import uuid4

from apps.scenes.actions import create_scene
from apps.scenes.writing.models import Lesson, Round
from tests.routes import OPERATORS, Route


def made(owner):
    return create_scene(owner, f"scene_{uuid4().hex[:8]}", examples=[({"spend": 1}, None)])


def scene(owner):
    return {"scene_id": made(owner).id}


def named(owner):
    return {"name": made(owner).name}


def failed_round(owner):
    code = "def transform(data):\n    return 1\n"
    return {
        "round_id": Round.objects.create(organisation=owner.organisation, scene=made(owner), number=1, code=code).id
    }


def lesson(owner):
    fields = {
        "cause": "empty_list",
        "pattern": "IndexError",
        "constraint": "Lists may be empty.",
        "digest": uuid4().hex,
    }
    return {"lesson_id": Lesson.objects.create(organisation=owner.organisation, **fields).id}


ROUTES = {
    "writing:library": Route(OPERATORS),
    "writing:lesson": Route(OPERATORS, lesson),
    "writing:delete_lesson": Route(OPERATORS, lesson),
    "writing:keep": Route(OPERATORS, failed_round),
    "writing:generate": Route(OPERATORS, scene),
    "writing:rounds": Route(OPERATORS, scene),
    "GET /cards/scenes/library": Route(OPERATORS),
    "GET /cards/scenes/library/{lesson_id}": Route(OPERATORS, lesson),
    "PATCH /cards/scenes/library/{lesson_id}": Route(OPERATORS, lesson, data={"constraint": "Expect no rows."}),
    "DELETE /cards/scenes/library/{lesson_id}": Route(OPERATORS, lesson),
    "POST /cards/scenes/{name}/generate": Route(OPERATORS, named),
    "GET /cards/scenes/{name}/rounds": Route(OPERATORS, named),
}
