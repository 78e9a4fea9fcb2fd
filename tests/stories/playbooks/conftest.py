import pytest

from apps.stories.actions import create_story
from apps.stories.definition import Story

PARCELS = """
def run(arguments, context):
    number = int(arguments["order_id"][1:])
    state = ["moving", "sorting", "lost", "seized"][number // 1000 - 1]
    return {"state": state, "days": number % 50 + 3, "parcel_id": "P" + str(number * 7)}
"""
CLAIMS = """
def run(arguments, context):
    return {"refund": int(arguments["parcel_id"][1:]) % 900 + 100}
"""
STORY = {
    "triggers": ["Why is order {order} stuck?"],
    "slots": [{"name": "order", "label": "order", "pattern": r"A\d+"}],
    "steps": [
        {"type": "call", "id": "parcel", "tool": "find_parcel", "arguments": {"order_id": {"$from": "order"}}},
        {
            "type": "assert",
            "test": {"left": {"$from": "parcel.state"}, "operator": "==", "right": "moving"},
            "message": "The parcel is {parcel.state}",
        },
    ],
    "reply": [{"type": "text", "text": "It will arrive in {parcel.days} days."}],
}


def story(**changes):
    return Story.read(STORY | changes)


@pytest.fixture
def live(make, operator):
    """Orders from A1000 are answered. Those from A2000, A3000 and A4000 each break its assertion in their own way."""
    for name, code, argument in (("find_parcel", PARCELS, "order_id"), ("find_claim", CLAIMS, "parcel_id")):
        parameters = {"type": "object", "properties": {argument: {"type": "string"}}, "required": [argument]}
        make(name, code=code, parameters=parameters, positive=[f"Why is my order stuck? {name}"])
    return create_story(operator, "stuck", story(), publish=True)


@pytest.fixture
def asks(api):
    def send(member, order, rating=None):
        client = api(member)
        told = client.post("/ask", {"input": f"Why is order {order} stuck?"}).json()["additionalOutput"]
        if rating:
            assert client.post(f"/traces/{told['trace_id']}/feedback", {"rating": rating}).status_code < 300
        return told

    return send
