"""An agent as its form and the API describe it, and as the definition of a tool."""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from apps.tools.definition import MAX_DESCRIPTION, MAX_INSTRUCTIONS, Definition, define

MAX_TOOLS = 30
# A slow model or agent needs longer than a tool, and asking again would make a second task.
LIMITS = {"seconds": 60, "retries": 0, "kilobytes": 256, "calls_a_minute": 60}


class Common(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    label: str = Field("", max_length=100)
    description: str = Field(min_length=1, max_length=MAX_DESCRIPTION)


class Defined(Common):
    kind: Literal["defined"] = "defined"
    instructions: str = Field(min_length=1, max_length=MAX_INSTRUCTIONS)
    tools: list[str] = Field([], max_length=MAX_TOOLS)
    scenario_id: UUID | None = None
    reads_reports: bool = False

    def changes(self, _base: dict[str, Any]) -> dict[str, Any]:
        agent = self.model_dump(mode="json", include={"instructions", "scenario_id", "reads_reports"})
        return {"kind": "agent", "agent": agent, "calls": self.tools}


class Remote(Common):
    kind: Literal["remote"] = "remote"
    url: str = Field(max_length=2000)
    seconds: float = Field(60, ge=0.1, le=120)
    writes: bool = Field(False, description="The asker confirms each question before it is sent.")
    uses_key: bool | None = Field(None, description="By default, whether one is given or was used before.")

    def changes(self, base: dict[str, Any]) -> dict[str, Any]:
        auth = base.get("auth", {"type": "none"})
        if self.uses_key is not None and self.uses_key == (auth["type"] == "none"):
            auth = {"type": "bearer" if self.uses_key else "none"}
        return {
            "kind": "agent_protocol",
            "agent_protocol": {**(base.get("agent_protocol") or {}), "url": self.url},
            "writes": self.writes,
            "auth": auth,
            "limits": {**base["limits"], "seconds": self.seconds},
        }


Spec = Annotated[Defined | Remote, Field(discriminator="kind")]


def definition_of(spec: Defined | Remote, before: Definition | None = None) -> Definition:
    """What only the tool's own definition can say, such as a header, stays as it was."""
    base = before.dump() if before else {"limits": LIMITS}
    return define({**base, "label": spec.label, "description": spec.description, **spec.changes(base)})


def spec_of(definition: Definition) -> Defined | Remote:
    """Unchecked, since a tool's definition may say what a form would refuse."""
    label, description = definition.label, definition.description
    if agent := definition.agent:
        return Defined.model_construct(label=label, description=description, tools=definition.calls, **dict(agent))
    assert definition.agent_protocol
    return Remote.model_construct(
        label=label,
        description=description,
        url=definition.agent_protocol.url,
        seconds=definition.limits.seconds,
        writes=definition.writes_itself,
        uses_key=definition.auth.type != "none",
    )
