import asyncio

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
