import asyncio

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import connection


def test_the_database_has_pgvector(db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE EXTENSION IF NOT EXISTS vector")
        cursor.execute("SELECT '[0,3]'::vector <-> '[4,0]'")
        assert cursor.fetchone() == (5,)


def test_an_idle_consumer_outlasts_the_clients_default_time_out(servers):
    async def wait_then_receive():
        layer = get_channel_layer()
        channel = await layer.new_channel()
        receiving = asyncio.create_task(layer.receive(channel))
        await asyncio.sleep(layer.brpop_timeout + 0.5)
        await layer.send(channel, {"type": "hello"})
        return await receiving

    assert async_to_sync(wait_then_receive)() == {"type": "hello"}
