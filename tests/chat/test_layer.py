import asyncio

from channels.layers import DEFAULT_CHANNEL_LAYER, channel_layers


def test_listening_ends_at_whatever_moment_it_is_cancelled(servers):
    async def moments_that_hang():
        layer, hung = channel_layers.make_backend(DEFAULT_CHANNEL_LAYER), []
        for moment in range(100):
            listening = asyncio.create_task(layer.receive(await layer.new_channel()))
            for _ in range(moment):
                await asyncio.sleep(0)
            listening.cancel()
            await asyncio.wait([listening], timeout=5)
            if not listening.done():
                hung.append(moment)
                break
        await layer.close_pools()
        return hung

    assert asyncio.run(moments_that_hang()) == []
