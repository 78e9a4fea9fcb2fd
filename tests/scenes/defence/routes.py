from apps.scenes import actions
from apps.scenes.recording import record
from tests.routes import OPERATORS, Route
from tests.scenes.routes import named, scene_of


def scene(owner):
    return {"scene_id": scene_of(owner).id}


def version(owner):
    return {**scene(owner), "number": 1}


def example(owner):
    return {**scene(owner), "example_id": actions.add_example(owner, scene_of(owner), {}).id}


def recorded_id(owner):
    record(owner.organisation_id, scene_of(owner).id, {})
    return scene_of(owner).recorded.get().id


def recorded(owner):
    return {**scene(owner), "recorded_id": recorded_id(owner)}


AT = "/cards/scenes/{name}"
PAGES = {
    None: "list new of_tool",
    scene: "scene patrol renders edit preview inputs new_example release versions roll_back offline settings delete",
    version: "approve restore",
    example: "example remove_example",
    recorded: "dismiss repair",
}
ROUTES = {
    **{f"scenes:{name}": Route(OPERATORS, make) for make, names in PAGES.items() for name in names.split()},
    f"GET {AT}/versions/{{number}}/gate": Route(OPERATORS, lambda owner: {**named(owner), "number": 1}),
    f"POST {AT}/patrol": Route(OPERATORS, named),
    f"GET {AT}/alarms": Route(OPERATORS, named),
    f"GET {AT}/calls": Route(OPERATORS, named),
    f"GET {AT}/timeline": Route(OPERATORS, named),
    f"POST {AT}/inputs/{{input_id}}/repair": Route(
        OPERATORS, lambda owner: {**named(owner), "input_id": recorded_id(owner)}
    ),
}
