"""A ticket's history is stored as facts, and worded when it is read."""

from django.utils.translation import gettext_lazy as _

from apps.core.wordings import for_reader
from apps.tickets.models import Event, Kind, Priority, Source, State

WORDS = {
    "open": _("Opened. Source: %(source)s"),
    "recur": _("It happened again: %(reason)s"),
    "retitle": _("Title changed to “%(title)s”"),
    "describe": _("Description changed"),
    "reclassify": _("Kind changed to %(kind)s"),
    "prioritise": _("Priority changed to %(priority)s"),
    "assign": _("Assigned to %(owner)s"),
    "unassign": _("Owner removed"),
    "schedule": _("Deadline changed to %(deadline)s"),
    "move": _("Moved to “%(state)s”"),
    "link": _("Case linked: “%(question)s”"),
    "gather": _("Near-duplicates linked: %(count)d"),
    "relabel": _("A label was corrected: “%(question)s”"),
    "unlink": _("Case unlinked: “%(question)s”"),
    "absorb": _("Ticket #%(number)d was merged into this one"),
    "merge": _("Merged into ticket #%(number)d"),
    "accept": _("Request accepted"),
    "defer": _("Deferred until %(until)s. %(reason)s"),
    "propose": _("Back in the weekly review"),
    "decline": _("Declined: %(reason)s"),
    "cancel": _("Cancelled: %(reason)s"),
    "empty": _("Cancelled, since no label finds fault with its cases any more"),
    "remind": _("Reminder sent"),
    "escalate": _("Escalated, as it is overdue"),
    "refuse": _("Not resolved: %(reason)s"),
    "judge": _("Replayed, and waiting for an annotator"),
    "resolve": _("Resolved. Askers told: %(told)d"),
    "override": _("Resolved by override: %(reason)s"),
    "reopen": _("Reopened. %(reason)s"),
    "regress": _("Reopened by the regression run: %(reason)s"),
    "unguarded": _("Its cases are not in the regression set: %(reason)s"),
    "clear": _("The patrol's alarm has cleared"),
}
CHOICES = {"source": Source, "kind": Kind, "priority": Priority, "state": State}


def words_of(event: Event) -> str:
    facts = {name: CHOICES[name](value).label if name in CHOICES else value for name, value in event.details.items()}
    if reasons := facts.get("reasons"):
        facts["reason"] = for_reader(reasons)
    return (str(WORDS[event.verb]) % facts).strip()
