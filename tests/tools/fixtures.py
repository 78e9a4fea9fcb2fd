import pytest

from apps.tools.actions import create_tool
from apps.tools.agents import CONTROLLER
from apps.tools.definition import define
from apps.tools.models import Sample

ECHO = "def run(arguments, context):\n    return arguments\n"


@pytest.fixture
def make(operator, scoped):
    """`make("echo")` publishes a Python tool for chat; `make("find", http={...})` one of another kind."""

    def create(name, *, tags=(CONTROLLER,), positive=(), negative=(), secret="", publish=True, **definition):
        kind = next((each for each in ("http", "rpc", "mcp") if each in definition), "python")
        content = {"kind": kind, **({"code": ECHO} if kind == "python" else {}), **definition}
        samples = {Sample.Kind.POSITIVE: positive, Sample.Kind.NEGATIVE: negative}
        return create_tool(operator, name, define(content), tags=tags, samples=samples, secret=secret, publish=publish)

    return create
