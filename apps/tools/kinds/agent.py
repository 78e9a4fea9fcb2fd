"""An agent that an operator defined. It runs on the policy loop, in `agents`, which lies above this app."""

from collections.abc import Callable

from pydantic import JsonValue

from apps.tools.definition import Definition
from apps.tools.tool import Context

# Takes the agent's name, its definition and the question. `agents` sets it.
run: Callable[[str, Definition, str, Context], JsonValue]
