"""A member goes with all that they asked and were told. What they made for the organisation stays."""

from collections.abc import Collection
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.models import AuditEntry, Member
from apps.ads.models import AdAccount
from apps.ads.pulls.models import Pull
from apps.agents.memory import actions as memory
from apps.agents.memory.models import Memory
from apps.erasure.copies import BLANK, Copies
from apps.erasure.purging import Purge
from apps.erasure.tickets import forget_messages
from apps.evaluation.datasets.models import Item
from apps.evaluation.runs.models import Judge, Result, Task
from apps.releases.models import Rollout
from apps.scenes.models import Recorded, Scene
from apps.stories.models import StoredStory
from apps.tickets.models import UNFINISHED, Event, Ticket
from apps.tools.models import Registration
from apps.tools.recall.changes import touch

# Audited things that only their member could see, and may have deleted since.
PRIVATE = r"^(conversation|subscription|channel|rule|confirmation)\."
# The details of audit entries that hold user names or ids.
NAMING = ("member", "owner", "to", "annotators", "members", "default_owner_id", "escalate_to_id")


def charges_of(member: Member) -> list[tuple[QuerySet[Any], str]]:
    """What needs somebody to look after it, each with the field that says who."""
    owned = [model.objects.filter(owner=member) for model in (StoredStory, Scene, Task, Rollout)]
    tickets = Ticket.objects.filter(owner=member, state__in=UNFINISHED)
    return [*((rows, "owner") for rows in (tickets, *owned)), (Pull.objects.filter(operator=member), "operator")]


def sole_accounts_of(member: Member) -> QuerySet[AdAccount]:
    others = AdAccount.members.through.objects.filter(adaccount=OuterRef("id")).exclude(member=member)
    return AdAccount.objects.filter(~Exists(others), members=member).order_by("name")


def erase_member(copies: Copies, member: Member, heir: Member | None) -> None:
    for rows, field in charges_of(member):
        rows.update(**{field: heir})
    for tool in Registration.objects.filter(member_ids__contains=[member.id]).select_for_update():
        tool.member_ids.remove(member.id)
        tool.save(update_fields=["member_ids"])
        touch(tool)
    memory.forget(Memory.objects.filter(member=member))
    copies.purge(Item.objects.filter(asker=member, is_from_case=True))
    copies.purge(Recorded.objects.filter(member_id=member.id))
    forget_log_ins(copies.purge, [member])
    _forget_name(copies.purge, member)
    copies.purge(Member.objects.filter(id=member.id))


def forget_log_ins(purge: Purge, members: Collection[Member]) -> None:
    for model in (AccessAttempt, AccessFailureLog, AccessLog):
        purge(model.objects.filter(username__in=[each.username for each in members]))
    # A session names its member only inside its signed data.
    ids = {str(each.id) for each in members}
    theirs = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) in ids]
    Session.objects.filter(pk__in=theirs).delete()


def _forget_name(purge: Purge, member: Member) -> None:
    deeds = AuditEntry.objects.filter(actor=member)
    deeds.filter(action__regex=PRIVATE).update(target=BLANK, target_id="", details={})
    deeds.update(deleted_actor_id=member.id)

    names = [member.username, str(member), str(member.id)]
    naming = Q()
    for key in NAMING:
        for name in names:
            naming |= Q(details__contains={key: name}) | Q(details__contains={key: [name]})
    for entry in AuditEntry.objects.filter(naming).iterator():
        entry.details |= {key: _without(value, names) for key, value in entry.details.items() if key in NAMING}
        entry.save(update_fields=["details"])

    Event.objects.filter(verb="assign", details__owner=str(member)).update(details={"owner": BLANK})
    Result.objects.filter(judged_by=Judge.ANNOTATORS, judge_name=str(member)).update(judge_name="")
    if member.is_operator or deeds.filter(action__startswith="ticket.").exists():
        forget_messages(purge, str(member))


def _without(value: object, names: list[str]) -> object:
    if isinstance(value, list):
        return [_without(each, names) for each in value]
    return BLANK if value in names else value
