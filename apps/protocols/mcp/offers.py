"""The tools that a member's client is shown."""

from contextlib import suppress
from uuid import UUID

from mcp import types
from pydantic import BaseModel, ConfigDict, Field

from apps.ads.models import AdAccount
from apps.agents.workflow import MAX_QUESTION
from apps.core.errors import Problem
from apps.core.text import storable
from apps.protocols.mcp.visit import Visit
from apps.tools.calling import Caller
from apps.tools.checking import closed
from apps.tools.models import State
from apps.tools.registry import registrations, serving
from apps.tools.tool import Tool
from apps.traces.recorder import Recorder

ASK = "ask_adsteward"
PAGE = 200
ACCOUNTS_NAMED = 50


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: str = Field(min_length=1, max_length=MAX_QUESTION, description="In Chinese or English.")
    conversation_id: UUID | None = Field(None, description="From an earlier answer, to follow it up.")
    account_id: UUID | None = Field(None, description="The ad account, when the user has several.")


def listing(visit: Visit, after: str | None) -> types.ListToolsResult:
    caller = Caller(visit.context(), Recorder())
    rows = registrations(visit.member.organisation_id).filter(
        state=State.PUBLISHED, tags__contains=[caller.context.agent]
    )
    rows = rows.filter(name__gt=storable(after or "")).exclude(name=ASK).order_by("name")
    page = list(rows.select_related("release__stable", "provider")[: PAGE + 1])
    tools = [] if after else [assistant(visit)]
    for row in page[:PAGE]:
        with suppress(Problem):
            is_pinned = row.name in caller.context.settings.tools.pinned
            tool = caller.find(row.name) if is_pinned else serving(row, visit.member)
            caller.check_grants(tool)
            tools.append(described(tool))
    return types.ListToolsResult(tools=tools, next_cursor=page[PAGE - 1].name if len(page) > PAGE else None)


def assistant(visit: Visit) -> types.Tool:
    description = (
        "Ask AdSteward about the user's advertising: figures from their reports, rankings, trends, comparisons, "
        "and what the knowledge base says. It resolves dates such as 'last week' itself. "
        "Anything that would make a change waits for the user's own confirmation."
    )
    if not visit.account_id and (accounts := AdAccount.visible_to(visit.member).order_by("name")[:ACCOUNTS_NAMED]):
        description += "\nAd accounts: " + "; ".join(f"{each.name} = {each.id}" for each in accounts)
    return types.Tool(name=ASK, title="AdSteward", description=description, input_schema=Question.model_json_schema())


def described(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        title=tool.shown_label,
        description=tool.description,
        input_schema={**closed(tool.parameters), "type": "object"},
        # Before 2026, the protocol had structured results only for objects.
        output_schema=tool.output if tool.output.get("type") == "object" else None,
        annotations=types.ToolAnnotations(read_only_hint=not tool.writes),
    )
