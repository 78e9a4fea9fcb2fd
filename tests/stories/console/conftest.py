import pytest

from apps.stories.actions import create_story
from apps.stories.definition import Story
from tests.stories.console.samples import STORY, TOOL


@pytest.fixture
def story(make, operator):
    make("get_order", **TOOL)
    return create_story(operator, "late_order", Story.read(STORY), publish=True)
