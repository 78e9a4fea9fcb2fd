import asyncio
import socket

import pytest
import redis
from django.conf import settings

from apps.chat.layer import ChannelLayer
from tests.settings import RUN


@pytest.fixture
def layer(servers):
    host = settings.CHANNEL_LAYERS["default"]["CONFIG"]["hosts"][0] | {"client_name": RUN}
    return ChannelLayer(hosts=[host], prefix=RUN)


def test_listening_ends_at_whatever_moment_it_is_cancelled(layer):
    async def moments_that_hang():
        hung = []
        for moment in range(20):
            listening = asyncio.create_task(layer.receive(channel := await layer.new_channel()))
            for _ in range(moment):
                await asyncio.sleep(0)
            listening.cancel()
            await asyncio.wait([listening], timeout=5)
            hung += [] if listening.done() else [moment]
            layer.end_channel(channel)
        return hung, layer.channels

    assert asyncio.run(moments_that_hang()) == ([], {})


def test_a_group_is_heard_again_after_its_connection_was_cut(layer):
    async def heard(channel):
        listening = asyncio.create_task(layer.receive(channel))
        async with asyncio.timeout(20):
            while not listening.done():
                await layer.group_send("cut", {"type": "changed"})
                await asyncio.wait([listening], timeout=0.2)
        return listening.result()

    async def before_and_after(valkey):
        await layer.group_add("cut", first := await layer.new_channel())
        before = await heard(first)
        (ours,) = {each["id"] for each in valkey.client_list("pubsub") if each["name"] == RUN}
        valkey.client_kill_filter(_id=ours)
        await layer.group_add("cut", second := await layer.new_channel())
        return before, await heard(second)

    with redis.Redis.from_url(settings.REDIS_URL) as valkey:
        assert asyncio.run(before_and_after(valkey)) == ({"type": "changed"},) * 2


def test_sockets_do_not_queue_behind_a_valkey_that_has_frozen(monkeypatch):
    monkeypatch.setattr("apps.chat.layer.PATIENCE_SECONDS", 0.01)

    async def visit(layer):
        channel = await layer.new_channel()
        for _heartbeat in range(5):
            await layer.group_add(channel, channel)
        await layer.group_discard(channel, channel)

    async def left_behind(layer):
        async with asyncio.timeout(4):
            await asyncio.gather(*(visit(layer) for _ in range(10)))
        return layer.groups, len(layer.changes)

    with socket.create_server(("127.0.0.1", 0)) as mute:
        layer = ChannelLayer(hosts=[f"redis://127.0.0.1:{mute.getsockname()[1]}"])
        assert asyncio.run(left_behind(layer)) == ({}, 20)


def test_a_join_that_collides_with_the_listeners_reconnecting_is_made_at_the_next_heartbeat(layer, monkeypatch):
    async def collide(*_arguments):
        monkeypatch.undo()
        raise RuntimeError("readuntil() called while another coroutine is already waiting for incoming data")

    async def heard():
        monkeypatch.setattr("redis.asyncio.client.PubSub.subscribe", collide)
        listening = asyncio.create_task(layer.receive(channel := await layer.new_channel()))
        async with asyncio.timeout(20):
            while not listening.done():
                await layer.group_add("collided", channel)
                await layer.group_send("collided", {"type": "changed"})
                await asyncio.wait([listening], timeout=0.05)
        return listening.result()

    assert asyncio.run(heard()) == {"type": "changed"}
