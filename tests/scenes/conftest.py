import pytest

from apps.scenes import actions, releasing
from tests.agents.conftest import account, ask  # noqa: F401
from tests.policy.conftest import shop  # noqa: F401


def returning(expression):
    return f"def transform(data):\n    return {expression}\n"


@pytest.fixture
def publish(operator, scoped):
    """`publish("data['a']")` releases a scene with that transform."""

    def create(expression, name="top", **settings):
        scene = actions.create_scene(operator, name, **settings or {"schema": {}})
        releasing.release(operator, scene, actions.save_version(operator, scene, returning(expression)).number)
        return scene

    return create
