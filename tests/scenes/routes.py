from apps.scenes import actions, releasing
from apps.scenes.models import Scene
from apps.scenes.recording import record
from tests.routes import ASKERS, OPERATORS, Route

CODE = "def transform(data):\n    return data\n"


def scene_of(owner):
    if not (scene := Scene.objects.filter(name="rendered").first()):
        scene = actions.create_scene(owner, "rendered", schema={})
        releasing.release(owner, scene, actions.save_version(owner, scene, CODE).number)
    return scene


def named(owner):
    return {"name": scene_of(owner).name}


def example(owner):
    return {**named(owner), "example_id": actions.add_example(owner, scene_of(owner), {}).id}


def recorded(owner):
    scene = scene_of(owner)
    record(owner.organisation_id, scene.id, {})
    return {"name": scene.name, "input_id": scene.recorded.get().id}


AT = "/cards/scenes/{name}"
ROUTES = {
    "GET /cards/scenes/kinds": Route(OPERATORS),
    "GET /cards/scenes": Route(OPERATORS),
    "POST /cards/scenes": Route(OPERATORS, data={"name": "new"}),
    f"GET {AT}": Route(OPERATORS, named),
    f"PATCH {AT}": Route(OPERATORS, named, data={"requirement": "More"}),
    f"DELETE {AT}": Route(OPERATORS, named),
    f"GET {AT}/examples": Route(OPERATORS, named),
    f"POST {AT}/examples": Route(OPERATORS, named, data={"input": 1}),
    f"PUT {AT}/examples/{{example_id}}": Route(OPERATORS, example, data={"input": 1}),
    f"DELETE {AT}/examples/{{example_id}}": Route(OPERATORS, example),
    f"GET {AT}/inputs": Route(OPERATORS, named),
    f"DELETE {AT}/inputs/{{input_id}}": Route(OPERATORS, recorded),
    f"GET {AT}/versions": Route(OPERATORS, named),
    f"POST {AT}/versions": Route(OPERATORS, named, data={"code": CODE}),
    f"GET {AT}/versions/{{number}}": Route(OPERATORS, lambda owner: {**named(owner), "number": 1}),
    f"POST {AT}/release": Route(OPERATORS, named, data={"version": 1, "percent": 100}),
    f"POST {AT}/rollback": Route(OPERATORS, named),
    f"POST {AT}/restore": Route(OPERATORS, named, data={"version": 1}),
    f"POST {AT}/offline": Route(OPERATORS, named),
    f"POST {AT}/preview": Route(OPERATORS, named, data={"code": CODE, "input": 1}),
    f"POST {AT}/render": Route(ASKERS, named, data={"input": 1}),
    f"GET {AT}/renders": Route(OPERATORS, named),
}
