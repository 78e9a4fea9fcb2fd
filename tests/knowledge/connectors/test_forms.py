import json

import pytest

from apps.knowledge.connectors import CONNECTORS

VALID = {
    "web": {"url": "http://wiki/help", "authorization": "Bearer x"},
    "yuque": {"url": "https://docs.example/team/book/page?x=1", "token": "x"},
    "dingtalk": {"url": "https://docs.example/i/nodes/a", "client_id": "a", "client_secret": "x", "operator_id": "u"},
    "sql": {"engine": "mysql", "host": "db", "database": "d", "user": "u", "password": "x", "query": "SELECT 1"}
    | {"key_column": "id", "text_columns": "text"},
    "queue": {"transport": "redis", "host": "fd00::1", "queue": "q", "password": "x"},
}


@pytest.mark.parametrize("kind", VALID)
def test_settings_are_json_and_a_form_never_shows_a_secret(kind):
    connector = CONNECTORS[kind]
    form = connector.form(VALID[kind] | dict.fromkeys(connector.secrets, "hunter2"))
    assert form.is_valid(), form.errors
    assert json.loads(json.dumps(form.cleaned_data)) == form.cleaned_data
    assert {name for name, value in form.cleaned_data.items() if value == "hunter2"} == set(connector.secrets) != set()
    assert "hunter2" not in str(form)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        ("web", "url", "file:///notes.txt"),
        ("web", "url", "https://ann:hunter2@docs.example/"),
        ("web", "url", "https://docs.example:port/"),
        ("web", "url", "https://[docs/"),
        ("web", "authorization", "a\r\nb: c"),
        ("web", "page_limit", 10_001),
        ("yuque", "url", "https://docs.example/team"),
        ("yuque", "url", "https://docs.example/../user"),
        ("yuque", "token", "令牌"),
        ("sql", "host", "/run/sockets"),
        ("sql", "host", "a,b"),
        ("sql", "host", "db:5432"),
        ("sql", "engine", "sqlite"),
        ("queue", "transport", "filesystem"),
        ("queue", "host", "socket:///run/a.sock"),
        ("queue", "database", "first"),
    ],
)
def test_a_wrong_value_is_refused_at_its_field(kind, name, value):
    assert list(CONNECTORS[kind].form(VALID[kind] | {name: value}).errors) == [name]
