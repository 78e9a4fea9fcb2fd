"""What inspection offers to plans. Rules are the asker's own, and each change can be undone in its card."""

from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel

from apps.advisor.advice.figures import chosen
from apps.advisor.inspection.actions import inspect
from apps.advisor.inspection.models import Rule
from apps.advisor.inspection.reading import report_as_of, report_of
from apps.advisor.inspection.reports import Report, RuleItem
from apps.advisor.inspection.rules import actions
from apps.core.errors import Problem
from apps.core.replaying import is_replay
from apps.tools.agents import ADVISOR
from apps.tools.tool import Context, built_in

INSPECT, ADD_RULE, LIST_RULES, CHANGE_RULE = (
    "inspect_account",
    "add_alert_rule",
    "list_alert_rules",
    "change_alert_rule",
)

Change = Literal["pause", "resume", "delete"]


class Rules(BaseModel):
    rules: list[RuleItem]


def own_rules(context: Context) -> list[Rule]:
    return list(Rule.visible_to(context.member).filter(account=chosen(context)).order_by("number"))


@built_in(INSPECT, gettext_lazy("Inspecting the account"), tags=[ADVISOR], title=gettext_lazy("Account inspection"))
def inspect_account(context: Context) -> Report:
    """Checks the ad account for faults, and gives its open findings ranked by the money at stake."""
    account = chosen(context)
    if context.today != account.today() or is_replay():
        return report_as_of(context.member, account, context.today)
    return report_of(context.member, inspect(account, watching=context.member))


@built_in(ADD_RULE, gettext_lazy("Adding an alert rule"), tags=[ADVISOR], title=gettext_lazy("New alert rule"))
def add_alert_rule(context: Context, text: str) -> RuleItem:
    """Keeps an alert on the ad account's figures for the asker, such as "ROI below 2 for 3 days in a row"."""
    context.require_writable()
    return RuleItem.model_validate(actions.add_rule(context.member, chosen(context), text))


@built_in(LIST_RULES, gettext_lazy("Reading your alert rules"), tags=[ADVISOR], title=gettext_lazy("Alert rule list"))
def list_alert_rules(context: Context) -> Rules:
    """The asker's alert rules for the ad account, and whether each holds."""
    return Rules(rules=[RuleItem.model_validate(each) for each in own_rules(context)])


@built_in(CHANGE_RULE, gettext_lazy("Changing an alert rule"), tags=[ADVISOR], title=gettext_lazy("Alert rule change"))
def change_alert_rule(context: Context, number: int, change: Change) -> RuleItem:
    """Pauses, resumes or deletes one of the asker's alert rules, by its number."""
    context.require_writable()
    if not (rule := next((each for each in own_rules(context) if each.number == number), None)):
        raise Problem(_("You have no rule %(number)d in this account.") % {"number": number})
    if change == "delete":
        actions.delete_rule(context.member, rule)
        return RuleItem.model_validate(rule)
    return RuleItem.model_validate(actions.set_paused(context.member, rule, change == "pause"))
