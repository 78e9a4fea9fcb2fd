"""The chat's part in a pop-up: it tells the member's open pages, and asks the question again."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from apps.accounts.models import Member, Notice
from apps.accounts.notices import AskAgain, mark_read, popup_due
from apps.accounts.popups import mark_shown
from apps.ads.models import AdAccount
from apps.agents.models import Conversation, Turn
from apps.chat import actions, events
from apps.core.errors import Problem

ASK_AGAIN = TypeAdapter(AskAgain)


def group_of(member_id: UUID) -> str:
    return f"member.{member_id}"


@receiver(popup_due)
def wake_pages(notice: Notice, **_rest: Any) -> None:
    events.hint(group_of(notice.member_id), "noticed")


@transaction.atomic
def ask_again(member: Member, notice: Notice) -> Turn:
    """In its own conversation while that exists, and read as it was then. A second click gives the same turn."""
    if notice.ask_again is None:
        raise Problem(_("This notice has no question to ask again."))
    asked = ASK_AGAIN.validate_python(notice.ask_again)
    if asked.account_id and not AdAccount.visible_to(member).filter(id=asked.account_id).exists():
        raise Problem(_("The ad account that this question was about is gone, or no longer yours to see."))
    own = Turn.objects.filter(conversation__in=Conversation.visible_to(member))
    original = own.filter(trace=asked.trace_id).first() if asked.trace_id else None
    send_id = f"notice-{notice.id}"
    if original:
        images = [str(each) for each in original.pictures.values_list("id", flat=True)]
        place = (original.conversation_id, original.account_id, original.about)
        turn = actions.ask(member, send_id, original.input, *place, images=images, repeats=original)
    else:
        turn = actions.ask(member, send_id, asked.question, account_id=asked.account_id)
    mark_shown(notice)
    mark_read(member, pk=notice.pk)
    return turn
