"""A ticket outlives a deleted case, as the work of others. It loses that case's words."""

from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts.models import AuditEntry, Notice
from apps.erasure.purging import Purge
from apps.evaluation.cases.models import Case
from apps.evaluation.labels.models import Label
from apps.outbox.models import Delivery
from apps.tickets import gathering, ledger, states, telling
from apps.tickets.models import Event, Link, State, Ticket

# Their reasons quote questions and answers.
QUOTING = ("refuse", "regress", "unguarded", "recur")


@dataclass
class Tickets:
    touched: set[UUID] = field(default_factory=set)
    # Those whose title, or whose description, came from a deleted case.
    titled: set[UUID] = field(default_factory=set)
    described: set[UUID] = field(default_factory=set)

    def lose(self, case_ids: list[UUID]) -> None:
        # The history also knows of cases that were unlinked, or went to another ticket in a merger.
        mentions = Event.objects.filter(details__case_id__in=[str(each) for each in case_ids])
        linked = Link.objects.filter(case__in=case_ids)
        ids = {*mentions.values_list("ticket", flat=True), *linked.values_list("ticket", flat=True)}
        if not ids:
            return
        questions = Case.objects.filter(id__in=case_ids).values_list("masked_question", flat=True)
        notes = Label.objects.filter(case__in=case_ids).exclude(note="").values_list("note", flat=True)
        tickets = Ticket.objects.filter(id__in=ids)
        titled = tickets.filter(title__in=set(map(ledger.title_of, questions)))
        described = tickets.filter(description__in=set(map(ledger.masked, notes)))
        self.touched |= ids
        self.titled.update(titled.values_list("id", flat=True))
        self.described.update(described.values_list("id", flat=True))
        mentions.delete()

    def lose_alarm(self, scene_id: UUID, message: str) -> None:
        for ticket in Ticket.objects.filter(source_id=scene_id):
            self.touched.add(ticket.id)
            if ticket.description == ledger.masked(message):
                self.described.add(ticket.id)

    def mend(self, organisation_id: UUID, purge: Purge) -> None:
        if not self.touched:
            return
        with ledger.locked(organisation_id):
            for ticket in Ticket.objects.filter(id__in=self.touched):
                if ticket.id in self.titled:
                    forget_messages(purge, str(ticket)[:30])
                    left = ticket.links.order_by("case__created_at").values_list("case__masked_question", flat=True)
                    ticket.title = ledger.title_of(left.first() or _("A deleted question"))
                if ticket.id in self.described:
                    ticket.description = ""
                states.drop_attempts(ticket)
                if ticket.state == State.JUDGING:
                    ticket.state = State.IN_PROGRESS
                ledger.save(ticket)
                ticket.history.filter(verb__in=QUOTING).update(details={"reason": "…"})
                entries = AuditEntry.objects.filter(target_id=str(ticket.id))
                entries.update(target=str(ticket))
                entries.filter(
                    Q(action__in=[f"ticket.{each}" for each in QUOTING]) | Q(details__has_key="case_id")
                ).update(details={})
                purge(Notice.objects.filter(url=ticket.get_absolute_url()))
                purge(Delivery.objects.filter(subject_id=ticket.id))
                gathering.cancel_if_empty(None, ticket)


def forget_messages(purge: Purge, words: str) -> None:
    """The digests and reminders that hold these words."""
    purge(Notice.objects.filter(url__startswith=reverse("tickets:board"), text__contains=words))
    for delivery in Delivery.objects.filter(topic=telling.TOPIC).only("message").iterator():
        if any(words in text for text in [delivery.message["title"], *(x["text"] for x in delivery.message["lines"])]):
            purge(Delivery.objects.filter(id=delivery.id))
