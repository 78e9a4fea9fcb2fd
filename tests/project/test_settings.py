from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import connection


def test_the_database_has_pgvector(db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE EXTENSION IF NOT EXISTS vector")
        cursor.execute("SELECT '[0,3]'::vector <-> '[4,0]'")
        assert cursor.fetchone() == (5,)


def test_the_channel_layer_carries_a_message(servers):
    async def round_trip():
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.send(channel, {"type": "hello"})
        return await layer.receive(channel)

    assert async_to_sync(round_trip)() == {"type": "hello"}
