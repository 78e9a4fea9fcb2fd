"""Who hears what. Each call is inside the transaction that makes it true, so it is told once."""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from apps.accounts.access import ASKERS
from apps.accounts.models import Member
from apps.accounts.notices import AskAgain, keepers_of, notify
from apps.agents.languages import language_of
from apps.outbox.actions import post
from apps.outbox.message import Message
from apps.outbox.models import Channel
from apps.tickets.models import Kind, Link, Subscription, Ticket

TOPIC = "tickets"
QUOTED = 2000


def tell_askers(ticket: Ticket) -> int:
    """One pop-up each, with their latest question. After a reopening, only those who have asked since."""
    untold = ticket.links.filter(told_at=None)
    latest = untold.filter(asker__is_active=True, asker__role__in=ASKERS).select_related("case", "asker")
    links = list(latest.order_by("asker_id", "-case__created_at").distinct("asker_id"))
    for link in links:
        tell_asker(ticket, link)
    untold.update(told_at=timezone.now())
    return len(links)


def tell_asker(ticket: Ticket, link: Link) -> None:
    case, asker = link.case, link.asker
    assert asker
    with translation.override(case.language or language_of(asker)):
        if ticket.override_reason:
            words = _("You asked “%(question)s”. We have worked on it, so please ask again.")
        elif ticket.kind == Kind.REQUEST:
            words = _("You asked “%(question)s”. The steward can now help with that, so please ask again.")
        else:
            words = _("You asked “%(question)s”. The answer has been put right, so please ask again.")
        text = words % {"question": Truncator(case.question).chars(QUOTED)}
        notify(asker, text, ask_again=AskAgain(case.question, case.account_id, case.trace_id))


def send(readers: Iterable[Member], word: Callable[[], Message], subject_id: UUID, is_posted: bool = True) -> None:
    """A notice for each operator in their own language, and the same to the channels that they chose."""
    for reader in readers:
        with translation.override(language_of(reader)):
            message = word()
            notify(reader, "\n".join([message.title, *(line.text for line in message.lines)]), message.path)
            if is_posted:
                chosen = Subscription.objects.filter(member=reader).values("channels")
                post(Channel.objects.filter(id__in=chosen), message, TOPIC, subject_id)


def tell(
    readers: Iterable[Member], ticket: Ticket, word: Callable[[], str], is_posted: bool = True, **facts: object
) -> None:
    """The words may name `number`. The title is left out: an operator may have asked that question too."""
    facts, path = facts | {"number": ticket.number}, ticket.get_absolute_url()
    send(readers, lambda: Message(title=word() % facts, path=path), ticket.id, is_posted)


def owner_unless(ticket: Ticket, actor: Member | None) -> list[Member]:
    return [each for each in keepers_of(ticket.owner_id) if each.id == ticket.owner_id and each != actor]


def tell_opened(ticket: Ticket, by: Member | None) -> None:
    tell(owner_unless(ticket, by), ticket, lambda: _("Ticket #%(number)d was opened, and is yours."), False)


def tell_assigned(ticket: Ticket, by: Member) -> None:
    tell(owner_unless(ticket, by), ticket, lambda: _("%(name)s gave you ticket #%(number)d."), False, name=by)


def tell_commented(ticket: Ticket, by: Member) -> None:
    tell(owner_unless(ticket, by), ticket, lambda: _("%(name)s commented on ticket #%(number)d."), False, name=by)
