from dataclasses import asdict
from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Status
from pydantic import BaseModel, ConfigDict, Field

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.agents.defined import actions
from apps.agents.defined.catalogue import Entry, built_in_entries, entry_of, latest_of, own_agents
from apps.agents.defined.specs import Spec, spec_of
from apps.agents.defined.trying import try_agent
from apps.agents.envelope import Envelope
from apps.core.api import paged
from apps.core.text import storable
from apps.tools.actions import delete_tool
from apps.tools.models import Registration, State

router = Router(auth=Key(Role.OPERATOR), tags=["agents"])


class AgentItem(BaseModel):
    name: str
    kind: str = Field(description="built_in, defined or remote")
    label: str
    description: str
    state: State
    in_chat: bool


class AgentDetail(AgentItem):
    id: UUID
    version: int = Field(description="The latest, which `definition` shows.")
    definition: dict[str, Any]


class AgentSaving(BaseModel):
    model_config = ConfigDict(extra="forbid")

    definition: Spec
    key: str = Field("", description="A remote agent's bearer token. Blank keeps the one saved for that server.")
    publish: bool = False


class NewAgent(AgentSaving):
    name: str
    samples: list[str] = Field([], description="Questions that it should answer.")


class AgentChange(AgentSaving):
    based_on: int | None = Field(None, description="The latest version that you have seen. A newer one is a 409.")


class AgentTrial(BaseModel):
    input: str
    account_id: UUID | None = None
    today: date | None = None


def named(name: str) -> Registration:
    return get_object_or_404(own_agents(), name=storable(name))


def detail(name: str) -> AgentDetail:
    tool = named(name)
    assert tool.release
    assert tool.release.latest
    definition = spec_of(latest_of(tool)).model_dump(mode="json")
    return AgentDetail(**asdict(entry_of(tool)), id=tool.id, version=tool.release.latest.number, definition=definition)


@router.get("/agents", response=list[AgentItem])
@paged
def list_agents(request: HttpRequest) -> list[dict[str, Any]]:
    """The built-in ones in the order in which they are asked, and then the organisation's own."""
    entries: list[Entry] = [*built_in_entries(), *map(entry_of, own_agents())]
    return [asdict(each) for each in entries]


@router.post("/agents", response=AgentDetail)
def create_agent(request: HttpRequest, body: NewAgent) -> AgentDetail:
    """It is a tool too: its versions, samples, grants and calls are under /tools/{name}."""
    by = member_of(request)
    return detail(actions.create_agent(by, body.name, body.definition, body.samples, body.key, body.publish).name)


@router.get("/agents/{name}", response=AgentDetail)
def get_agent(request: HttpRequest, name: str) -> AgentDetail:
    return detail(name)


@router.put("/agents/{name}", response=AgentDetail)
def change_agent(request: HttpRequest, name: str, body: AgentChange) -> AgentDetail:
    """Saves a new version."""
    actions.change_agent(member_of(request), named(name), body.definition, body.key, body.publish, body.based_on)
    return detail(name)


@router.delete("/agents/{name}", response={204: None})
def delete_agent(request: HttpRequest, name: str, force: bool = False) -> Status[None]:
    """A 409 names what uses it, unless `force` is set."""
    delete_tool(member_of(request), named(name), force)
    return Status(204, None)


@router.post("/agents/{name}/try", response=Envelope)
def ask_agent(request: HttpRequest, name: str, body: AgentTrial) -> Envelope:
    """Ask this agent alone: a built-in one, or the latest version of your own, published or not."""
    return try_agent(member_of(request), storable(name), body.input, body.account_id, body.today)
