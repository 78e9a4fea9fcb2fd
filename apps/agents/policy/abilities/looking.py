"""Abilities that look further: for tools, into the organisation's set-up, and by a model that reasons."""

from typing import Annotated, Literal

from django.utils.translation import gettext_lazy
from pydantic import Field, JsonValue

from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.ads.synonyms.models import Synonym
from apps.ads.tools import account_in
from apps.agents.policy.choices import ability, offer_recalled
from apps.agents.policy.run import Run
from apps.agents.tools.recalling import recalled_for
from apps.knowledge.glossary.lookup import terms_in
from apps.llm import client
from apps.llm.context.building import task_prompt
from apps.tools.tool import Arguments

LISTED = 200

Words = Annotated[str, Field(min_length=1, max_length=1000)]


@ability(gettext_lazy("Looking for a tool"), lambda run: run.brief.tools is None, is_source=False)
def find_tools(run: Run, need: Words) -> list[str]:
    """When no tool fits, search for more."""
    return offer_recalled(run, recalled_for(run.request, need))


@ability(gettext_lazy("Reading the settings"))
def load_tenant_config(run: Run, section: Literal["profile", "campaigns", "vocabulary"]) -> JsonValue:
    """The user's ad accounts, campaign names, or jargon."""
    context = run.request.context
    member, account = context.member, account_in(context)
    if section == "campaigns":
        entities = catalog_of(account).names.entities if account else []
        return [*sorted(each.name for each in entities if each.dimension == "campaign")[:LISTED]]
    if section == "vocabulary":
        return {
            "synonyms": dict(Synonym.objects.order_by("folded").values_list("phrase", "meaning")[:LISTED]),
            "terms": {each.said: each.definition or each.name for each in terms_in(run.request.raw_input, member)},
        }
    accounts = AdAccount.visible_to(member).order_by("name")[:LISTED]
    return {
        "organisation": member.organisation.name,
        "role": member.role,
        "accounts": [
            {"name": each.name, "time_zone": each.time_zone, "selected": each == account} for each in accounts
        ],
    }


@ability(
    gettext_lazy("Thinking it through"),
    lambda run: client.endpoint_for(run.settings.models, "reasoning"),
    is_source=False,
)
def deep_think(run: Run, problem: Words) -> str:
    """Have a slower model reason about a hard problem, with the results so far."""
    results: list[JsonValue] = [
        {"tool": each.call.name, "output": each.output} for each in run.observations if each.variable
    ]
    material: Arguments = {
        "question": run.request.raw_input,
        "problem": problem,
        "facts": run.facts,
        "results": results,
    }
    prompt = task_prompt(run.settings, "deep_think", material)
    return client.complete(run.settings.models, "reasoning", prompt, run.request.recorder).text
