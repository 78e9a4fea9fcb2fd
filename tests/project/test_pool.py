from django.db import connection


def test_a_pool_full_of_dead_connections_still_serves(transactional_db):
    connection.close()
    killer, *idle = [connection.pool.getconn() for _ in range(9)]
    for each in idle:
        killer.execute("SELECT pg_terminate_backend(%s, 5000)", [each.info.backend_pid])
        connection.pool.putconn(each)
    connection.pool.putconn(killer)

    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        assert cursor.fetchone() == (1,)
