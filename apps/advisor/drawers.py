"""In a story's reply, the advisor's tools are drawn as its agents draw them."""

from pydantic import JsonValue

from apps.ads.tools import account_in
from apps.advisor.advice import delivery_card, improving_card
from apps.advisor.advice.delivery import Delivery
from apps.advisor.advice.figures import chosen
from apps.advisor.advice.improving import Improvement
from apps.advisor.advice.tools import DELIVERY_TOOL, IMPROVE_TOOL
from apps.advisor.diagnosis import card as diagnosis_card
from apps.advisor.diagnosis.result import SCHEMA, Diagnosis
from apps.advisor.diagnosis.tools import DIAGNOSE_TOOL
from apps.advisor.keywords import card as keywords_card
from apps.advisor.keywords.suggestions import Suggested
from apps.advisor.keywords.tools import SUGGEST_TOOL
from apps.agents.envelope import OutputType
from apps.agents.tools.drawers import Drawer
from apps.cards.blocks import Block
from apps.tools.checking import Schema
from apps.tools.tool import Context


def diagnosis(output: JsonValue, context: Context) -> list[Block]:
    return diagnosis_card.blocks_for(Diagnosis.model_validate(output), context.member, account_in(context))


def diagnosis_envelope(output: JsonValue) -> tuple[OutputType, JsonValue, Schema]:
    return "diagnosis", output, SCHEMA


def delivery(output: JsonValue, context: Context) -> list[Block]:
    found = Delivery.model_validate(output)
    # Only a campaign has limits.
    return delivery_card.blocks_for(found, context.member, chosen(context), bool(found.limits or not found.name))


def improvement(output: JsonValue, context: Context) -> list[Block]:
    return improving_card.blocks_for(Improvement.model_validate(output), context.member, chosen(context))


def keywords(output: JsonValue, _context: Context) -> list[Block]:
    return keywords_card.blocks_for(Suggested.model_validate(output))


OWN: dict[str, Drawer] = {
    DIAGNOSE_TOOL: diagnosis,
    DELIVERY_TOOL: delivery,
    IMPROVE_TOOL: improvement,
    SUGGEST_TOOL: keywords,
}
