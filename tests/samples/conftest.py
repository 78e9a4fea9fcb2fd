import pytest

from apps.tools.models import Sample


@pytest.fixture
def tool(make):
    return make("balance", label="Balance check")


@pytest.fixture
def held(scoped):
    """The organisation's samples as `{text: kind}`, or with other fields."""
    return lambda field="kind": dict(Sample.objects.values_list("text", field))


@pytest.fixture
def touched(monkeypatch):
    """The names of the tools that recall is told about."""
    names = []
    monkeypatch.setattr("apps.tools.samples.actions.touch", lambda *tools: names.extend(each.name for each in tools))
    return names
