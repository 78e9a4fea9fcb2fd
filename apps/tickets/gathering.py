"""Which ticket a case belongs to. But for the two receivers, these are called under the organisation's lock."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver

from apps.accounts.models import Member
from apps.evaluation.cases.actions import returned
from apps.evaluation.cases.models import Case
from apps.evaluation.labels.models import Label
from apps.evaluation.labels.signals import labelled
from apps.tickets import ledger, regression, states, telling
from apps.tickets.models import UNFINISHED, Event, Kind, Link, Rules, Source, State, Ticket


@receiver(labelled)
def follow_label(label: Label, **_rest: object) -> UUID | None:
    case = label.case
    kind = Kind.FAULT if label.is_fault else Kind.REQUEST if label.is_request else None
    with ledger.locked(label.organisation_id) as rules:
        links = Link.objects.filter(case=case).exclude(ticket__state=State.CANCELLED).select_related("ticket")
        kept = []
        for link in links.order_by("-ticket__closed_at"):
            if kind and fits(link, kind):
                kept.append(link)
            elif link.how != Link.How.HAND or not kind:
                detach(label.by, link)
                cancel_if_empty(label.by, link.ticket)
        if not kind:
            return None
        if kept and (ticket := correct(rules, label, kept[0])):
            return ticket.id
        ticket = like(case, kind) or revived(case, kind) or opened(rules, label, kind)
        attach(label.by, ticket, case, Link.How.LABEL)
        gather(ticket)
        return ticket.id


@receiver(returned)
def follow_case(case: Case, is_new: bool, **_rest: object) -> None:
    # Most cases have no ticket, and need no lock. One that slips past a ticket being opened is gathered at resolving.
    if is_new and like(case):
        with ledger.locked(case.organisation_id):
            if (ticket := like(case)) and not Link.objects.filter(case=case).exists():
                attach(None, ticket, case, Link.How.ALIKE)


def fits(link: Link, kind: Kind) -> bool:
    """Where an operator has put a case, or changed its ticket's kind, a label does not undo that."""
    is_chosen = link.how == Link.How.HAND or link.ticket.history.filter(verb__in=["reclassify", "absorb"]).exists()
    return link.ticket.kind == kind or is_chosen


def correct(rules: Rules, label: Label, link: Link) -> Ticket | None:
    """The ticket that goes on holding the case, if any."""
    ticket, expectation = link.ticket, label.expected.stored()
    if ticket.state == State.RESOLVED:
        replayed = ticket.attempts.filter(replays__case=link.case_id, replays__expectation=expectation)
        if expectation == link.expectation or not label.expected.is_checkable or replayed.exists():
            return ticket
        # The label now asks for something that the fix was never checked for.
        if like(label.case, Kind(ticket.kind)) or not states.can_reopen(ticket):
            return None
        states.reopen(rules, label.by, ticket, "reopen", reason="")
    is_changed, was_alike = expectation != link.expectation, link.how in (Link.How.ALIKE, Link.How.SOURCE)
    if is_changed or was_alike:
        link.expectation, link.how = expectation, Link.How.LABEL if was_alike else link.how
        link.save(update_fields=["expectation", "how"])
        ledger.record(label.by, ticket, "link" if was_alike else "relabel", **facts_of(label.case))
    return ticket


def tickets_of(group_id: UUID) -> QuerySet[Ticket]:
    return Ticket.objects.filter(id__in=Link.objects.filter(case__group=group_id).values("ticket")).order_by("number")


def like(case: Case, kind: Kind | None = None) -> Ticket | None:
    return tickets_of(case.group_id).filter(state__in=UNFINISHED, kind__in=[kind] if kind else Kind.values).first()


def revived(case: Case, kind: Kind) -> Ticket | None:
    """A declined request keeps its count, and comes back to the review when somebody new asks for it."""
    ticket = tickets_of(case.group_id).filter(state=State.DECLINED, kind=kind).last()
    if ticket and not ticket.links.filter(asker=case.asker_id).exists():
        states.propose(None, ticket)
    return ticket


def opened(rules: Rules, label: Label, kind: Kind) -> Ticket:
    note = ledger.masked(label.note)
    ticket = ledger.add(rules, label.by, kind, label.case.masked_question, description=note, source=Source.LABEL)
    telling.tell_opened(ticket, label.by)
    return ticket


def attach(by: Member | None, ticket: Ticket, case: Case, how: Link.How) -> Link:
    label = Label.objects.filter(case=case, settled=True).first()
    fields = {"how": how, "expectation": label.expected.stored() if label else {}, "asker_id": case.asker_id}
    link, _is_new = Link.objects.update_or_create(
        organisation_id=ticket.organisation_id, ticket=ticket, case=case, defaults=fields
    )
    ledger.record(by, ticket, "link", **facts_of(case))
    return link


def gather(ticket: Ticket) -> None:
    """Link the near-duplicates that nobody has labelled, linked elsewhere, or unlinked from this ticket."""
    unlinked = Event.objects.filter(ticket=ticket, verb="unlink").values_list("details__case_id", flat=True)
    cases = Case.objects.filter(
        ~Exists(Label.objects.filter(case=OuterRef("id"), settled=True)),
        ~Exists(Link.objects.filter(case=OuterRef("id")).exclude(ticket__state=State.CANCELLED)),
        group__in=ticket.links.exclude(how=Link.How.ALIKE).values("case__group"),
    ).exclude(id__in=list(unlinked))
    shared = {"organisation_id": ticket.organisation_id, "ticket": ticket, "how": Link.How.ALIKE}
    links = [Link(case_id=case, asker_id=asker, **shared) for case, asker in cases.values_list("id", "asker_id")]
    if links:
        Link.objects.bulk_create(links, ignore_conflicts=True, batch_size=1000)
        ledger.record(None, ticket, "gather", count=len(links))


def detach(by: Member | None, link: Link) -> None:
    regression.leave(link)
    link.delete()
    link.ticket.refresh_from_db()
    redirect(Label.objects.filter(case=link.case_id, ticket_id=link.ticket_id), None)
    ledger.record(by, link.ticket, "unlink", **facts_of(link.case))


def redirect(labels: QuerySet[Label], ticket_id: UUID | None) -> None:
    """A label that is being corrected waits for our lock, and will then learn its ticket by itself."""
    free = labels.select_for_update(skip_locked=True, no_key=True, of=["self"])
    Label.objects.filter(id__in=list(free.values_list("id", flat=True))).update(ticket_id=ticket_id)


def cancel_if_empty(by: Member | None, ticket: Ticket) -> None:
    is_wanted = ticket.source != Source.LABEL or ticket.links.exclude(how=Link.How.ALIKE).exists()
    if not (is_wanted or ticket.is_finished):
        states.close(by, ticket, State.CANCELLED, "empty")


def facts_of(case: Case) -> dict[str, str]:
    return {"question": ledger.title_of(str(case)), "case_id": str(case.id)}
