from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import ASKERS, allow, member_of
from apps.ads.models import AdAccount
from apps.advisor.inspection import actions
from apps.advisor.inspection.forms import FindingFilter, MuteForm, RuleForm
from apps.advisor.inspection.models import IN_STATE, Finding, Inspection, Rule, State
from apps.advisor.inspection.reports import GapItem
from apps.advisor.inspection.rules import actions as rule_actions
from apps.advisor.prose import sentences
from apps.core.forms import errors_on
from apps.core.lists import Column, Listing, Worded, render_list
from apps.core.refusals import came_from

ACCOUNTS_SHOWN = 5
EMPTY = {
    State.OPEN: _("No open findings. Accounts are inspected after each import, and every day."),
    State.MUTED: _("Nothing is muted."),
    State.CLOSED: _("Findings come here when they clear."),
}
FINDINGS = {
    state: Listing(
        title=_("Findings"),
        columns=[
            Column(_("Finding"), template="inspection/finding_cell.html"),
            Column(_("At stake"), sort="stake", template="inspection/stake_cell.html", numeric=True, minor=True),
            Column(_("Found"), "opened_at", sort="opened_at", minor=True),
        ],
        empty=empty,
        filters=FindingFilter,
        order="-opened_at" if state == State.CLOSED else "-stake",
    )
    for state, empty in EMPTY.items()
}
RULES = Listing(
    title=_("Alert rules"),
    columns=[
        Column(_("Rule"), template="inspection/rule_cell.html"),
        Column(_("Account"), "account.name", sort="account__name", minor=True),
        Column(_("Added"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("Add a rule here, or say “alert me if ROI is below 2 for 3 days in a row” in chat."),
    search=["text"],
)


def finding_of(request: HttpRequest, finding_id: UUID) -> Finding:
    return get_object_or_404(Finding.visible_to(member_of(request)), id=finding_id)


def rule_of(request: HttpRequest, rule_id: UUID) -> Rule:
    return get_object_or_404(Rule.visible_to(member_of(request)), id=rule_id)


def back(request: HttpRequest, page: str = "inspection:findings") -> HttpResponse:
    return redirect(came_from(request) or page)


@allow(*ASKERS)
@require_safe
def findings(request: HttpRequest, state: State = State.OPEN) -> HttpResponse:
    member = member_of(request)
    accounts = AdAccount.visible_to(member).order_by("name")
    chosen = FindingFilter(request.GET, Finding.objects.none(), request=request).form
    shown = (
        [account] if chosen.is_valid() and (account := chosen.cleaned_data["account"]) else accounts[:ACCOUNTS_SHOWN]
    )
    latest = {each.account_id: each for each in Inspection.objects.filter(account__in=list(shown))}
    checked = [
        (
            each,
            latest.get(each.id),
            [GapItem.of(gap, each) for gap in latest[each.id].gaps] if each.id in latest else [],
        )
        for each in shown
    ]
    rows = Finding.visible_to(member).filter(IN_STATE[state])
    titles = Worded("id", lambda: [(each.id, each.title) for each in rows])
    listing = replace(FINDINGS[state], search=[titles, "stored_sign__names", "account__name"])
    return render_list(request, listing, rows, "inspection/findings.html", {"tab": state, "checked": checked})


@allow(*ASKERS)
@require_safe
def finding(request: HttpRequest, finding_id: UUID) -> HttpResponse:
    return render(request, "inspection/finding.html", {"finding": finding_of(request, finding_id)})


@allow(*ASKERS)
@require_POST
def inspect(request: HttpRequest, account_id: UUID) -> HttpResponse:
    member = member_of(request)
    actions.inspect(get_object_or_404(AdAccount.visible_to(member), id=account_id), watching=member)
    messages.success(request, _("The account was inspected."))
    return back(request)


@allow(*ASKERS)
@require_POST
def mute(request: HttpRequest, finding_id: UUID) -> HttpResponse:
    found, form = finding_of(request, finding_id), MuteForm(request.POST)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    actions.mute(member_of(request), found, form.cleaned_data["days"])
    messages.success(request, _("The finding was muted."))
    return back(request)


@allow(*ASKERS)
@require_POST
def unmute(request: HttpRequest, finding_id: UUID) -> HttpResponse:
    actions.unmute(member_of(request), finding_of(request, finding_id))
    messages.success(request, _("The finding is no longer muted."))
    return back(request)


@allow(*ASKERS)
def rules(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = RuleForm(member, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form):
            rule = rule_actions.add_rule(member, form.cleaned_data["account"], form.cleaned_data["text"])
            messages.success(request, sentences(str(_("Saved.")), rule.standing))
            return redirect("inspection:rules")
    return render_list(request, RULES, Rule.visible_to(member), "inspection/rules.html", {"tab": "rules", "form": form})


@allow(*ASKERS)
@require_POST
def pause_rule(request: HttpRequest, rule_id: UUID, paused: bool) -> HttpResponse:
    rule_actions.set_paused(member_of(request), rule_of(request, rule_id), paused)
    return back(request, "inspection:rules")


@allow(*ASKERS)
@require_POST
def delete_rule(request: HttpRequest, rule_id: UUID) -> HttpResponse:
    rule_actions.delete_rule(member_of(request), rule_of(request, rule_id))
    messages.success(request, _("The rule was deleted."))
    return back(request, "inspection:rules")
