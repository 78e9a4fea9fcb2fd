"""The data and knowledge agents, as tools of the policy. Each runs with its own grants."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from django.utils.translation import gettext_lazy
from pydantic import BeforeValidator, Field, JsonValue

from apps.ads.query.catalog import catalog_of
from apps.ads.tools import account_in
from apps.agents.data import agent as data
from apps.agents.data.held import Held
from apps.agents.data.mending import given
from apps.agents.data.planned import Planned, Written, answer_plan
from apps.agents.envelope import Reply, Request
from apps.agents.knowledge import agent as knowledge
from apps.agents.policy.choices import ability
from apps.agents.policy.run import Run
from apps.cards.blocks import Buttons, Chips, Text
from apps.core.errors import Problem
from apps.tools.agents import DATA, KNOWLEDGE
from apps.traces.recorder import drained

Words = Annotated[str, Field(min_length=1, max_length=1000)]


def has_reports(run: Run) -> bool:
    account = account_in(run.request.context)
    return bool(account and catalog_of(account).holdings)


def addressed(run: Run, agent: str, question: str) -> Request:
    request = run.request
    return replace(
        request,
        raw_input=question,
        context=replace(request.context, agent=agent),
        variables={**request.variables, **run.held},
        next_variable=request.next_variable + len(run.held),
        unanswered=(),
        claimed=False,
    )


@ability(gettext_lazy("Reading the reports"), has_reports)
def data_agent(
    run: Run,
    question: Annotated[Words | None, BeforeValidator(given)] = None,
    query: Annotated[Written | None, BeforeValidator(given)] = None,
    plan: Annotated[Planned | None, BeforeValidator(given)] = None,
) -> JsonValue:
    """Figures from the ad reports. Give one of: a short plain `question` ("top 3 campaigns by ROI last week"); a typed
    `query`, which picks names by `contains`; or a `plan` of queries, where a filter with `keys` [] and `source`
    "step_1" takes the rows of the first."""
    if (query and plan) or not (question or query or plan):
        raise Problem("Give exactly one of question, query and plan.")
    # Words beside a typed query only say what it is for.
    queries = [query] if query else plan
    request = addressed(run, DATA, question or run.request.raw_input)
    reply = drained(answer_plan(request, queries) if queries else data.answer(request))
    said = reply.envelope.additionalOutput
    if reply.envelope.status != "success":
        raise Problem(said.text)
    run.held |= reply.variables
    run.findings += said.card.blocks
    run.evidence += [
        each for each in said.card.blocks if not isinstance(each, Buttons | Chips) and not is_summary(each)
    ]
    return {"summary": said.text, **reply.envelope.output, **overall(reply)}


def overall(reply: Reply) -> dict[str, JsonValue]:
    """What answers often state, and one operation on the rows does not give: the days, and ratios over all rows."""
    if not reply.variables or "parts" in reply.envelope.output:
        return {}
    held = Held.model_validate([*reply.variables.values()][-1])
    first, last = (date.fromisoformat(each) for each in reply.envelope.output["period"])
    found: dict[str, JsonValue] = {"days": (last - first).days + 1}
    if held.query.by and held.whole:
        found["total"] = dict(held.whole)
        if held.listed and held.listed != held.whole:
            found["total_of_rows"] = dict(held.listed)
    return found


def is_summary(block: object) -> bool:
    return isinstance(block, Text) and block.tone == "plain"


@ability(
    gettext_lazy("Searching the knowledge base"),
    lambda run: knowledge.searchable_by(run.request.context, run.brief.scenario_id).exists(),
)
def knowledge_agent(run: Run, question: Words) -> JsonValue:
    """Passages of the organisation's documents that answer a question."""
    found = drained(knowledge.search(addressed(run, KNOWLEDGE, question), run.brief.scenario_id))
    cited = [hit for hit in found.cited if knowledge.citation_of(hit) not in run.citations]
    quotes = knowledge.quotes_of(found, cited)
    run.citations += map(knowledge.citation_of, cited)
    run.evidence += quotes
    run.findings += quotes
    return knowledge.passages_of(found)
