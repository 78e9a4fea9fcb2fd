import pytest

from apps.scenes import actions, releasing


def returning(expression):
    return f"def transform(data):\n    return {expression}\n"


@pytest.fixture
def released(operator, scoped):
    """`released("data['a']", {"a": 1})` is a scene with that transform in force, and those examples."""

    def create(expression, *inputs, **settings):
        examples = [(each, None) for each in inputs]
        scene = actions.create_scene(operator, "stock", examples=examples, **settings or {"schema": {}})
        releasing.release(operator, scene, actions.save_version(operator, scene, returning(expression)).number)
        return scene

    return create
