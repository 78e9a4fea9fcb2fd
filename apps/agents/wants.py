"""Tells the asker what was not done for want of a model."""

from django.urls import reverse
from django.utils.translation import gettext as _

from apps.agents.envelope import Reply, Request
from apps.agents.pictures import has_pictures, model_sees
from apps.cards.blocks import Block, Link, Links, Text


def noting_no_model(request: Request, declined: Reply) -> Reply:
    # One that an agent claims has been told what is wrong with it, and one with a screenshot is told below.
    if declined.claimed or has_pictures(request.turn):
        return declined
    note = Text(text=_("No language model is set up, so I cannot try this another way."), tone="note")
    return declined.adding(note, *remedy(request))


def noting_unseen_pictures(request: Request, reply: Reply) -> Reply:
    if not has_pictures(request.turn) or model_sees(request):
        return reply
    note = _("Your screenshot was not looked at: no model that can see images is set up. I read only your words.")
    return reply.adding(Text(text=note, tone="warning"), *remedy(request))


def remedy(request: Request) -> list[Block]:
    link = Link(label=_("Set up a model"), url=reverse("llm:list"))
    return [Links(items=[link])] if request.context.member.is_operator else []
