import pytest

from apps.stories.actions import create_story
from apps.stories.definition import Story
from tests.agents.conftest import account, ask  # noqa: F401
from tests.policy.conftest import STUCK, configure, shop  # noqa: F401


def ref(path):
    return {"$from": path}


def call(id, tool, **arguments):
    return {"type": "call", "id": id, "tool": tool, "arguments": arguments}


def say(text):
    return {"type": "text", "text": text}


FIND = call("order", "find_order", order_id=ref("order_id"))
TRACK = call("parcel", "track_parcel", parcel_id=ref("order.parcel_id"))
STORY = {
    "title": {"zh": "包裹滞留", "en": "Stuck parcel"},
    "triggers": [STUCK, "Why is order {order_id} stuck?"],
    "counter_samples": ["订单A1的退款一直没更新是怎么回事"],
    "slots": [{"name": "order_id", "label": {"zh": "订单号", "en": "order"}, "pattern": r"A\d+"}],
    "steps": [FIND, TRACK],
    "reply": [say({"zh": "已在{parcel.held_in}滞留{parcel.days}天", "en": "Held for {parcel.days} days"})],
}


def story(**changes):
    return Story.read(STORY | changes)


@pytest.fixture
def publish(operator, shop):  # noqa: F811
    return lambda name="stuck", **changes: create_story(operator, name, story(**changes), publish=True)
