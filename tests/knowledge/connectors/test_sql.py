import socket

import pytest
from psycopg import sql

from apps.core.errors import Problem
from apps.core.outbound import databases
from apps.knowledge.connectors.sql import listing
from tests.knowledge.connectors import servers

TABLES = """
    DROP SCHEMA public CASCADE;
    CREATE SCHEMA public;
    CREATE TABLE articles (id numeric, title text, text text, updated date, tags text[]);
    INSERT INTO articles VALUES
        (123456789012345678, '退款', 'A refund takes three days.', '2026-01-01', '{money}'),
        (2, NULL, 'Raise a bid by 5% :slowly;', '2026-01-01', NULL);
    CREATE FUNCTION wipe() RETURNS text LANGUAGE sql AS $$ DELETE FROM articles RETURNING text $$;
    GRANT ALL ON SCHEMA public TO writer;
    GRANT ALL ON articles TO writer;
"""


@pytest.fixture(scope="module")
def admin(certificate):
    with servers.postgres(certificate) as admin:
        for role in ("writer", "filer IN ROLE pg_read_server_files"):
            admin.execute(sql.SQL(f"CREATE USER {role} PASSWORD {{}}").format(servers.PASSWORD))
        yield admin


@pytest.fixture
def given(admin, allow):
    admin.execute(TABLES)
    allow(admin.info.port)
    server = {"engine": "postgresql", "host": "127.0.0.1", "port": admin.info.port, "database": "postgres"}
    columns = {"key_column": "id", "text_columns": "text"}
    return server | columns | {"user": "writer", "password": servers.PASSWORD, "query": "SELECT * FROM articles;\n"}


def texts(settings, **more):
    return {each.key: each.fetch() for each in listing(settings | more)}


def test_rows_are_synced_and_a_failing_query_removes_nothing(admin, given, connect):
    source = connect("sql", given | {"title_column": "title", "tags_column": "tags", "updated_column": "updated"})
    assert source.best("refund") == "123456789012345678"
    assert source.documents("title") == {"123456789012345678": "退款", "2": "2"}
    assert source.documents("tags")["123456789012345678"] == ["money"]

    admin.execute("UPDATE articles SET title = 'Bids' WHERE id = 2")
    result = source.sync()["result"]
    assert (result["changed"], result["unchanged"]) == (1, 1)

    admin.execute("DELETE FROM articles WHERE id > 2; REVOKE ALL ON articles FROM writer")
    assert "permission denied" in source.sync()["error"]
    assert len(source.documents()) == 2

    admin.execute("GRANT SELECT ON articles TO writer")
    assert source.sync()["result"]["removed"] == 1
    assert source.documents() == {"2": "Raise a bid by 5% :slowly;"}


def test_a_query_keeps_its_percent_signs_comments_and_common_tables(given):
    query = "WITH a AS (SELECT * FROM articles) SELECT * FROM a WHERE text LIKE '%slowly;' -- 只要这条"
    assert list(texts(given, query=query)) == ["2"]
    assert texts(given, query="SELECT * FROM articles WHERE false") == {}


def test_several_columns_of_html_go_under_their_names(given):
    query = "SELECT 1 AS id, '<p>How <b>long</b>?</p>' AS 问, NULL AS note, '<p>Three days.</p>' AS 答"
    found = texts(given, query=query, text_columns="问，note, 答", html=True)
    assert found["1"].split() == ["##", "问", "How", "**long**?", "##", "答", "Three", "days."]


def test_of_two_rows_with_one_key_the_later_counts(admin, given):
    admin.execute("INSERT INTO articles VALUES (2, '', 'Newer', '2026-02-01'), (2, '', 'Older', '2025-01-01')")
    assert texts(given, updated_column="updated")["2"] == "Newer"
    with pytest.raises(Problem, match="Two rows have the key 2"):
        texts(given)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("DELETE FROM articles RETURNING *", "syntax error"),
        ("WITH gone AS (DELETE FROM articles RETURNING *) SELECT * FROM gone", "top level"),
        ("SELECT 1 AS id, wipe() AS text", "read-only transaction"),
        ("SELECT 1) AS a; COMMIT; DELETE FROM articles; SELECT * FROM (SELECT 1", "multiple commands"),
    ],
)
def test_nothing_is_written_even_by_an_account_that_may(admin, given, query, reason):
    with pytest.raises(Problem, match=reason):
        texts(given, query=query)
    assert admin.execute("SELECT count(*) FROM articles").fetchone() == (2,)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"user": "admin"}, "may only SELECT"),
        ({"user": "filer"}, "may only SELECT"),
        ({"password": "not hunter2"}, "password authentication failed"),
        ({"database": "postgres user=admin"}, "does not exist"),
        ({"text_columns": "body"}, "no column body. It has: id, title, text"),
        ({"key_column": "title"}, "A row has no key"),
        ({"query": "SELECT n AS id, 1 / (500 - n) AS text FROM generate_series(1, 999) n"}, "division by zero"),
    ],
)
def test_a_mistake_is_named_without_the_password(given, change, reason):
    with pytest.raises(Problem, match=reason) as failure:
        texts(given | change)
    assert "hunter2" not in str(failure.value)


def test_our_own_password_is_not_offered_in_place_of_none(given, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", servers.PASSWORD)
    with pytest.raises(Problem, match="no password supplied"):
        texts(given, password="")


@pytest.mark.parametrize(("limit", "value"), [("MAX_ROWS", 1), ("MAX_CHARACTERS", 80)])
def test_too_much_fails_the_listing(given, monkeypatch, limit, value):
    monkeypatch.setattr(databases, limit, value)
    with pytest.raises(Problem, match="gives more than"):
        texts(given)


def test_a_slow_query_is_stopped(given, monkeypatch):
    monkeypatch.setattr(databases, "SECONDS", 0.2)
    with pytest.raises(Problem, match="took longer"):
        texts(given, query="SELECT 1 AS id, pg_sleep(5) AS text")


def test_a_mysql_server_that_says_nothing_is_given_up(given, allow, monkeypatch):
    monkeypatch.setattr(databases, "SECONDS", 0)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        allow(port := silent.getsockname()[1])
        with pytest.raises(Problem, match="took longer"):
            texts(given, engine="mysql", port=port)


@pytest.mark.parametrize("engine", ["postgresql", "mysql"])
def test_the_address_is_checked(given, settings, engine):
    settings.OWN_SERVERS = [("localhost", given["port"])]
    with pytest.raises(Problem, match="AdSteward's own"):
        texts(given, engine=engine)
    settings.OWN_SERVERS, settings.ALLOW_HOSTS = [], ""
    with pytest.raises(Problem, match="private address"):
        texts(given, engine=engine)


def test_tls_checks_the_authority_and_the_name(given, certificate, monkeypatch):
    with pytest.raises(Problem, match="certificate verify failed"):
        texts(given, host="localhost", tls=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert len(texts(given, host="localhost", tls=True)) == 2
    with pytest.raises(Problem, match="does not match host name"):
        texts(given, tls=True)
