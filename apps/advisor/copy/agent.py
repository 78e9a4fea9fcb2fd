"""Writes and checks ad copy in chat."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel

from apps.advisor.copy import wishes
from apps.advisor.copy.briefs import brief_for, following
from apps.advisor.copy.card import batch_blocks, checked_blocks
from apps.advisor.copy.earlier import earlier_copy
from apps.advisor.copy.placements import placements
from apps.advisor.copy.sources import catalog_in, products_named
from apps.advisor.copy.tools import CHECK_TOOL, COMPOSE_TOOL, MAX_COUNT, MAX_LINES, Batch, Brief, Checked
from apps.advisor.copy.wishes import Wish
from apps.advisor.copy.writing import by_model
from apps.agents.controller import AGENTS, Agent
from apps.agents.envelope import Reply, Request, ask_back, success
from apps.agents.knowledge.agent import call
from apps.cards.blocks import Block, Question
from apps.core.errors import Problem
from apps.tools.agents import ADVISOR
from apps.traces.recorder import Steps

NAME = "copy"
OPTIONS = 6


def understands(request: Request) -> bool:
    return wish_of(request) is not None


def wish_of(request: Request) -> Wish | None:
    text, whole = request.raw_input, request.turn.input
    # The controller may have rewritten a follow-up, which this agent reads as it was typed.
    if (change := wishes.to_change(whole)) and earlier_copy(request):
        return change
    if wish := wishes.wish_in(text):
        return wish
    return awaited(request) if text == whole else None


def awaited(request: Request) -> Wish | None:
    """The message as an answer to the last turn, if that asked for facts or for a line."""
    text = request.raw_input
    asked = wishes.wish_in(request.unanswered[0]) if request.unanswered else None
    if asked and asked.kind == "check" and not asked.lines and not wishes.is_request(text.rstrip("?？")):
        return replace(asked, lines=tuple(filter(str.strip, text.splitlines())))
    if wishes.is_request(text) or wishes.to_change(text):
        return None
    if asked and asked.kind == "write":
        wish = replace(asked, facts=text)
    elif (earlier := earlier_copy(request)) and earlier.is_last_turn and not earlier.batch.fact_count:
        wish = Wish("change", facts=text)
    else:
        return None
    # The data agent would take a bare product's name, which is the very answer that was asked for.
    is_product = asked and products_named(catalog_in(request.context), text)
    alone = replace(request, variables={}, unanswered=())
    is_taken = not is_product and any(each.understands(alone) for each in AGENTS if each.name != NAME)
    return None if is_taken else wish


def answer(request: Request) -> Steps[Reply]:
    if not (wish := wish_of(request)):
        return ask_back(_("Ask for ad copy, or paste a line to check."), [], claimed=False)
    try:
        return (yield from (check if wish.kind == "check" else write)(request, wish))
    except Problem as problem:
        return asking(str(problem))


def check(request: Request, wish: Wish) -> Steps[Reply]:
    if not wish.lines:
        return asking(_("Paste the copy that you want checked."))
    if len(wish.lines) > MAX_LINES:
        return asking(_("I can check at most %(limit)d lines at once.") % {"limit": MAX_LINES})
    earlier = earlier_copy(request)
    facts = wish.facts or (earlier.brief.facts if earlier else "")
    output = yield from call(request, CHECK_TOOL, lines=list(wish.lines), facts=facts, placement=wish.placement)
    checked = Checked.model_validate(output)
    return result(checked, checked_blocks(checked))


def write(request: Request, wish: Wish) -> Steps[Reply]:
    earlier, notes = earlier_copy(request), []
    if earlier and (wish.kind == "change" or not wish.facts):
        brief = following(wish, earlier)
    else:
        catalog = catalog_in(request.context)
        subject, _break, rest = wish.facts.partition("\n")
        products = [] if rest and not subject.isdigit() else products_named(catalog, subject)
        if not subject or len(products) > 1 or (subject.isdigit() and not products):
            return which_product(products)
        if products and products[0] != subject:
            notes.append(_("The facts come from the account's product “%(title)s”.") % {"title": products[0]})
            wish = replace(wish, facts=f"{products[0]}\n{rest}".strip())
        brief = brief_for(wish, Brief(facts="", placement=catalog.platform if catalog.platform in placements() else ""))
    if max(wish.counts.values(), default=0) > MAX_COUNT:
        notes.append(_("I write at most %(limit)d lines of a kind at once.") % {"limit": MAX_COUNT})
    output = yield from call(request, COMPOSE_TOOL, brief=brief.model_dump(mode="json"))
    batch, note = yield from by_model(request, brief, Batch.model_validate(output))
    if not batch.lines:
        spent = _("The patterns have no other lines for these facts. Add a fact, as in “add: ships in 2 days”.")
        cramped = _("No line about “%(product)s” fits that length. Allow more room, or give a shorter name.")
        return asking(f"{note} {spent if brief.avoid else cramped % {'product': batch.product}}".strip())
    return result(batch, batch_blocks(brief, batch, [*notes, note]))


def which_product(products: list[str]) -> Reply:
    text = _("What is the copy for? Give the product's name and a few facts, such as its material, size or price.")
    return asking(text, [Question(label=each, ask=each) for each in products[:OPTIONS]])


def asking(text: str, options: list[Question] | None = None) -> Reply:
    return replace(ask_back(text, options or []), final=True)


def result(output: BaseModel, blocks: list[Block]) -> Reply:
    return success("result", output.model_dump(mode="json"), output.model_json_schema(mode="serialization"), blocks)


# Before the other advisors, since a pasted line may hold any of their words.
AGENT = Agent(
    NAME,
    rank=6,
    tag=ADVISOR,
    run=answer,
    understands=understands,
    is_selective=True,
    label=gettext_lazy("Copy agent"),
    description=gettext_lazy("Writes titles and selling points, and screens copy for restricted words."),
)
