"""Inspects the account when asked, and keeps the asker's alert rules."""

from dataclasses import replace
from typing import TypeVar

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, JsonValue

from apps.ads.language.unclear import NotAboutData
from apps.ads.tools import account_in
from apps.advisor.inspection import card, tools
from apps.advisor.inspection.reports import Report, RuleItem
from apps.advisor.inspection.wishes import Wish, wish_in
from apps.advisor.remedies import goals_for
from apps.advisor.wording import worded
from apps.agents.controller import Agent
from apps.agents.envelope import Reply, Request, ask_back, success
from apps.agents.knowledge.agent import call
from apps.cards.blocks import Block, Text
from apps.core.errors import Problem
from apps.tools.agents import ADVISOR
from apps.traces.recorder import Steps

Output = TypeVar("Output", bound=BaseModel)


def answer(request: Request) -> Steps[Reply]:
    wish, account = wish_in(request.raw_input), account_in(request.context)
    assert wish
    if not account:
        return replace(ask_back(_("Choose an ad account first, or upload a report to make one."), []), final=True)
    if wish.kind == "inspect":
        report = yield from called(request, tools.INSPECT, Report)
        page = f"{reverse('inspection:findings')}?account={account.id}"
        blocks = card.report_blocks(report, page, goals_for(request.context.member, account).target_roi)
        return (yield from worded(request, said(report, blocks), tools.INSPECT))
    try:
        return (yield from about_rules(request, wish))
    except Problem as problem:
        refusal = ask_back(_("No rule was changed.") + "\n" + str(problem), [], card.rules_page())
        # An operator's tool may watch what the reports do not hold.
        return replace(refusal, final=not isinstance(problem, NotAboutData))


def about_rules(request: Request, wish: Wish) -> Steps[Reply]:
    if wish.kind == "add":
        rule = yield from called(request, tools.ADD_RULE, RuleItem, text=request.raw_input)
        promise = _("I will check this after each import, and send you a notice when it begins to hold.")
        return said(rule, [Text(text=promise), *card.rule_blocks(rule), card.rules_page()])
    number = wish.number
    if number is None:
        held = yield from called(request, tools.LIST_RULES, tools.Rules)
        if not held.rules:
            hint = _("You have no alert rules in this account. Try “alert me if ROI is below 2 for 3 days in a row”.")
            return said(held, [Text(text=hint), card.rules_page()])
        listed = [block for rule in held.rules for block in card.rule_blocks(rule)]
        if wish.kind == "list":
            return said(held, [*listed, card.rules_page()])
        if len(held.rules) > 1:
            return replace(ask_back(_("Which rule do you mean?"), [], *listed), final=True)
        number = held.rules[0].number
    rule = yield from called(request, tools.CHANGE_RULE, RuleItem, number=number, change=wish.change)
    return said(rule, card.deleted_blocks(rule) if wish.change == "delete" else card.rule_blocks(rule))


def called(request: Request, tool: str, output: type[Output], **arguments: JsonValue) -> Steps[Output]:
    return output.model_validate((yield from call(request, tool, **arguments)))


def said(output: BaseModel, blocks: list[Block]) -> Reply:
    return success("result", output.model_dump(mode="json"), output.model_json_schema(), blocks)


AGENT = Agent(
    "inspection",
    rank=6,
    tag=ADVISOR,
    run=answer,
    understands=lambda request: wish_in(request.raw_input) is not None,
    is_selective=True,
    label=gettext_lazy("Inspection agent"),
    description=gettext_lazy("Checks the ad account for faults, and keeps a member's alert rules."),
)
