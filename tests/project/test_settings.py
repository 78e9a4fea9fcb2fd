from django.db import connection


def test_the_database_has_pgvector(db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE EXTENSION IF NOT EXISTS vector")
        cursor.execute("SELECT '[0,3]'::vector <-> '[4,0]'")
        assert cursor.fetchone() == (5,)
