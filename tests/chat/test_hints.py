import pytest
from channels.generic.websocket import AsyncWebsocketConsumer

from apps.chat import hints
from apps.chat.consumer import ChatConsumer
from tests.instance import eventually


@pytest.fixture
def sent(monkeypatch):
    groups = []

    class Layer:
        async def group_send(self, group, _message):
            groups.append(group)

    monkeypatch.setattr(hints, "channel_layers", {hints.DEFAULT_CHANNEL_LAYER: Layer()})
    return groups


def test_hints_that_can_wait_go_once(sent):
    sender = hints.Sender()
    sender.send("slow", "changed", can_wait=True)
    eventually(lambda: sent)
    assert (sent, sender.deferred) == (["slow"], set())


def test_a_later_hint_takes_the_place_of_those_that_wait(sent, monkeypatch):
    monkeypatch.setattr(hints, "WAIT_SECONDS", 3600)
    sender = hints.Sender()
    for can_wait in (True, True, False):
        sender.send("quick", "changed", can_wait)
    sender.send_deferred(("quick", "changed"))
    sender.send("last", "changed")
    eventually(lambda: "last" in sent)
    assert sent == ["quick", "last"]


def test_a_socket_that_breaks_off_leaves_its_groups(monkeypatch):
    consumer, left = ChatConsumer(), []

    class Layer:
        async def group_discard(self, group, _channel):
            left.append(group)

        def end_channel(self, channel):
            left.append(channel)

    async def break_off(self, *_arguments):
        self.channel_layer, self.channel_name = Layer(), "socket"
        self.group, self.member_group = "conversation", "member"
        raise ConnectionResetError

    monkeypatch.setattr(AsyncWebsocketConsumer, "__call__", break_off)
    with pytest.raises(ConnectionResetError):
        consumer({}, None, None).send(None)
    assert left == ["socket", "conversation", "member"]
