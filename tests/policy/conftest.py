import pytest

from apps.configuration import reading
from apps.configuration.settings import Settings
from tests.agents.conftest import account, ask  # noqa: F401
from tests.loopback import Reply

STUCK = "订单A1001的物流一直没更新是怎么回事"
PARCEL = {"parcel_id": "P7020", "held_in": "郑州", "days": 13}


@pytest.fixture
def shop(make, serve):
    """An order service. Its tools are all near to `STUCK`, so none of them answers it alone."""
    server = serve()
    server.otherwise = Reply({"notice": "照常营业"})
    server.routes["/orders/A1001"] = Reply({"parcel_id": "P7020"})
    server.routes["/parcels/P7020"] = Reply(PARCEL)

    def add(name, words, path, argument=None, method="GET", **more):
        properties = {argument: {"type": "string"}} if argument else {}
        parameters = {"type": "object", "properties": properties, "required": list(properties)}
        http = {"url": server.url + path, "method": method}
        samples = [words, f"订单的物流没更新，{words}"]
        return make(name, description=words, http=http, parameters=parameters, **{"positive": samples, **more})

    add("find_order", "查询订单及其包裹号", "/orders/{order_id}", "order_id", negative=["订单量为什么下降"])
    add("track_parcel", "查询包裹的物流状态", "/parcels/{parcel_id}", "parcel_id")
    add("shop_notices", "查询店铺的物流公告", "/notices")
    server.add = add
    return server


@pytest.fixture
def configure(monkeypatch):
    """`configure(policy={"actions": 2})`, for an organisation that has saved no version."""
    return lambda **parts: monkeypatch.setattr(reading, "DEFAULTS", reading.Configured(0, Settings(**parts)))


def reply(text, **more):
    return "reply", {**more, "text": text}


def told(llm):
    """The last thing that the model was told of a call."""
    return [each["content"] for each in llm.requests[-1]["messages"] if each["role"] == "tool"][-1]
