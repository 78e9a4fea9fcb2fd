"""Every agent of an organisation: the registered ones of the code, and those among its tools."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import QuerySet

from apps.agents import controller
from apps.core.text import localised
from apps.tools.agents import CONTROLLER
from apps.tools.definition import AGENT_KINDS, Definition
from apps.tools.models import Kind, Registration, State


@dataclass(frozen=True)
class Entry:
    name: str
    kind: Literal["built_in", "defined", "remote"]
    label: str
    description: str
    state: State = State.PUBLISHED
    in_chat: bool = True


def own_agents() -> QuerySet[Registration]:
    rows = Registration.objects.filter(kind__in=AGENT_KINDS).order_by("name")
    return rows.select_related("release__stable", "release__latest")


def built_in() -> dict[str, controller.Agent]:
    """In the order in which they are asked."""
    return {f"{each.name}_agent": each for each in (*controller.AGENTS, controller.POLICY)}


def built_in_entries() -> list[Entry]:
    return [
        Entry(name, "built_in", str(each.label or name), str(each.description)) for name, each in built_in().items()
    ]


def entry_of(tool: Registration) -> Entry:
    kind: Literal["defined", "remote"] = "defined" if tool.kind == Kind.AGENT else "remote"
    return Entry(
        tool.name,
        kind,
        localised(tool.label) or tool.name,
        tool.description,
        State(tool.state),
        CONTROLLER in tool.tags,
    )


def latest_of(tool: Registration) -> Definition:
    assert tool.release
    assert tool.release.latest
    return Definition.model_validate(tool.release.latest.content)
