"""Gives a briefing in chat, and sets its hour."""

from dataclasses import replace
from datetime import timedelta

from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.ads.models import AdAccount
from apps.ads.tools import account_in
from apps.advisor.briefings.card import blocks_for
from apps.advisor.briefings.digest import Digest
from apps.advisor.briefings.models import Cadence, Kind, Subscription
from apps.advisor.briefings.tools import BRIEF, SCHEDULE, Scheduled
from apps.advisor.briefings.wishes import Wish, wish_in
from apps.advisor.wording import worded
from apps.agents.controller import Agent
from apps.agents.envelope import TEXT_SCHEMA, Reply, Request, ask_back, success
from apps.agents.knowledge.agent import call
from apps.cards.blocks import Block, Buttons, Link, Links, Question, Text
from apps.tools.agents import ADVISOR
from apps.tools.tool import BUILT_IN
from apps.traces.recorder import Steps


def understands(request: Request) -> bool:
    return wish_in(request.raw_input) is not None


def answer(request: Request) -> Steps[Reply]:
    if not (wish := wish_in(request.raw_input)):
        return ask_back(_("Ask for the morning, evening or weekly briefing."), [], claimed=False)
    if not (account := account_in(request.context)):
        return replace(ask_back(_("Choose an ad account first, or upload a report to make one."), []), final=True)
    if wish.has_bad_time:
        return replace(ask_back(_("That is no time of day. Give one such as 08:30."), []), final=True)
    if wish.does == "show":
        return (yield from shown(request, wish, account))
    held = Subscription.visible_to(request.context.member).filter(account=account, kind=wish.kind, paused=False).first()
    if wish.does == "tell":
        return said(state_words(wish, account, held.when if held else ""), reverse("briefings:subscriptions"))
    return (yield from scheduled(request, wish, account, held))


def shown(request: Request, wish: Wish, account: AdAccount) -> Steps[Reply]:
    output = yield from call(request, BRIEF, kind=wish.kind, days_ago=wish.days_ago)
    heading = Text(text=f"{Kind(wish.kind).label} · {request.context.today - timedelta(wish.days_ago)}", tone="heading")
    digest = Digest.model_validate(output)
    reply = success("result", output, BUILT_IN[BRIEF].output, [heading, *blocks_for(digest, account)])
    return reply if digest.is_stale else (yield from worded(request, reply, BRIEF))


def scheduled(request: Request, wish: Wish, account: AdAccount, before: Subscription | None) -> Steps[Reply]:
    at = wish.at.isoformat() if wish.at else None
    output = yield from call(request, SCHEDULE, kind=wish.kind, paused=wish.does == "stop", weekday=wish.weekday, at=at)
    now = Scheduled.model_validate(output)
    words = state_words(wish, account, "" if now.paused else now.when)
    if (before.when if before else "") == ("" if now.paused else now.when):
        return said(words, now.url)
    return said(words, now.url, Buttons(items=[Question(label=_("Undo"), ask=undoing(wish, before))]))


def undoing(wish: Wish, before: Subscription | None) -> str:
    name = str(Kind(wish.kind).label).lower()
    if not before:
        return _("Pause the %(briefing)s") % {"briefing": name}
    facts = {"briefing": name, "time": f"{before.at:%H:%M}", "weekday": WEEKDAYS[before.weekday]}
    if before.cadence == Cadence.WEEKLY:
        return _("Send the %(briefing)s every %(weekday)s at %(time)s") % facts
    return _("Send the %(briefing)s every day at %(time)s") % facts


def state_words(wish: Wish, account: AdAccount, when: str) -> str:
    facts = {"briefing": Kind(wish.kind).label, "account": account.name, "when": when}
    if when:
        return _("%(briefing)s for “%(account)s”: sent %(when)s.") % facts
    return _("%(briefing)s for “%(account)s”: not being sent.") % facts


def said(text: str, url: str, *more: Block) -> Reply:
    link = Links(items=[Link(label=_("Change the hour, or add e-mail or a group robot"), url=url)])
    return success("text", {"text": text}, TEXT_SCHEMA, [Text(text=text), *more, link])


AGENT = Agent(
    "briefings",
    rank=6,
    tag=ADVISOR,
    run=answer,
    understands=understands,
    is_selective=True,
    label=gettext_lazy("Briefing agent"),
    description=gettext_lazy("Gives the morning, evening or weekly briefing, and sets its hour."),
)
