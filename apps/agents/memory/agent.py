"""Remembers, forgets and tells what it remembers, with no model."""

from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _

from apps.agents.envelope import TEXT_SCHEMA, Reply, Request, additional, ask_back, success
from apps.agents.memory import actions
from apps.agents.memory.models import Memory
from apps.agents.memory.targets import plain
from apps.agents.memory.wishes import Wish, wish_in
from apps.cards.blocks import Block, Buttons, Link, Links, Question, Text
from apps.core.errors import Problem
from apps.core.text import fold
from apps.search.terms import terms_of
from apps.traces.recorder import Steps

LISTED, OPTIONS = 20, 5
# The share of a description's terms that a memory must have, to be offered as the one meant.
NEAR = 0.5
POINTING = ("my ", "our ", "the ", "what i said about ", "我们的", "我的", "关于")


def understands(request: Request) -> bool:
    return wish_of(request) is not None


def wish_of(request: Request) -> Wish | None:
    # A question that was rewritten holds words that the user did not say.
    if not (wish := wish_in(request.raw_input)) or fold(wish.words) not in fold(request.turn.input):
        return None
    if wish.kind == "forget_all_confirmed" and request.raw_input != request.turn.input:
        return None
    return None if wish.is_doubtful and not any(meant_by(request, wish)) else wish


def answer(request: Request) -> Steps[Reply]:
    yield from ()
    if not (wish := wish_of(request)):
        return ask_back(_("Say what to remember."), [], claimed=False)
    if wish.kind.startswith(("remember", "forget")):
        request.context.require_writable()
    if wish.kind == "remember":
        return remembered(request, wish)
    held = list(Memory.visible_to(request.context.member))
    if wish.kind == "forget":
        return forgotten(*meant_by(request, wish))
    if wish.kind == "forget_all_confirmed":
        actions.forget(held)
        return said(Text(text=_("I have forgotten everything that you asked me to remember.")))
    if wish.kind == "forget_all" and held:
        sure = Question(label=_("Yes, forget everything"), ask=_("Yes, forget everything"))
        return said(Text(text=_("Forget all of this? It cannot be undone.")), *listed(held), Buttons(items=[sure]))
    if found := [each for each in held if wish.metric in ("", each.metric)]:
        return said(Text(text=_("You asked me to remember:")), *listed(found))
    nothing = _("You have not told me that target.") if wish.metric else _("I remember nothing about you yet.")
    return said(Text(text=nothing), Text(text=_("Try saying “my target ROI is 3”."), tone="note"))


def remembered(request: Request, wish: Wish) -> Reply:
    try:
        memories = actions.remember_all(request.context.member, wish.words)
    except Problem as problem:
        return replace(ask_back(str(problem), [], page()), final=True)
    return said(*(Text(text=_("I will remember: %(text)s") % {"text": each.text}) for each in memories))


def meant_by(request: Request, wish: Wish) -> tuple[list[Memory], list[Memory]]:
    """Those that the words name, and those that they only resemble."""
    held = list(Memory.visible_to(request.context.member))
    if wish.metric:
        return [each for each in held if each.metric == wish.metric], []
    words = plain(wish.words)
    if same := [each for each in held if plain(each.text) == words]:
        return same[:1], []
    for each in POINTING:
        words = words.removeprefix(each)
    if not (terms := set(terms_of(words))):
        return [], []
    shares = {each: len(terms.intersection(terms_of(plain(each.text)))) / len(terms) for each in held}
    return [each for each in held if shares[each] == 1], [each for each in held if NEAR <= shares[each] < 1]


def forgotten(named: list[Memory], near: list[Memory]) -> Reply:
    if len(named) == 1:
        actions.forget(named)
        text = {"text": named[0].text}
        undo = Question(label=_("Undo"), ask=_("Remember “%(text)s”") % text)
        return said(Text(text=_("I have forgotten: %(text)s") % text), Buttons(items=[undo]))
    if not (named or near):
        return said(Text(text=_("You have not told me that target.")))
    options = [
        Question(label=each.text, ask=_("Forget “%(text)s”") % {"text": each.text})
        for each in (named or near)[:OPTIONS]
    ]
    return replace(ask_back(_("Which should I forget?"), options, page()), final=True)


def listed(memories: list[Memory]) -> list[Text]:
    more = _("There are %(count)d more on the memory page.") % {"count": len(memories) - LISTED}
    lines = [Text(text=f"• {each.text}") for each in memories[:LISTED]]
    return [*lines, Text(text=more, tone="note")] if len(memories) > LISTED else lines


def said(*blocks: Block) -> Reply:
    return success("text", {"text": additional(list(blocks)).text}, TEXT_SCHEMA, [*blocks, page()])


def page() -> Links:
    return Links(items=[Link(label=_("Manage memory"), url=reverse("memory:list"))])
