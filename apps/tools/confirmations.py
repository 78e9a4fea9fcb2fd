"""A write runs when its asker confirms its exact arguments, and once."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Busy, Conflict
from apps.core.replaying import is_replay
from apps.releases.models import Version
from apps.tools.calling import Caller, Invocation, NeedsConfirmation, Standstill
from apps.tools.context import context_of
from apps.tools.models import Confirmation, Registration
from apps.tools.registry import find, tool_at
from apps.tools.tool import Context, Tool
from apps.traces.recorder import Recorder

State = Confirmation.State


def confirmations_of(member: Member) -> QuerySet[Confirmation]:
    """A replay can settle none."""
    return Confirmation.objects.none() if is_replay() else Confirmation.objects.filter(member=member)


def ask_for(member: Member, pause: NeedsConfirmation) -> Confirmation:
    return Confirmation.objects.create(
        organisation_id=member.organisation_id,
        member=member,
        state=State.CANCELLED if is_replay() else State.PENDING,
        tool=pause.standstill.write.tool,
        arguments=pause.standstill.write.arguments,
        standstill=pause.standstill.model_dump(mode="json"),
    )


@transaction.atomic
def cancel(member: Member, confirmation_id: UUID) -> Confirmation:
    confirmation = get_object_or_404(confirmations_of(member), id=confirmation_id)
    leave_pending(confirmation, State.CANCELLED)
    audit.record(member, "confirmation.cancel", confirmation)
    return confirmation


class Confirmed:
    """A write whose asker has said yes. Making one checks that it can still run, and changes nothing."""

    def __init__(self, member: Member, confirmation_id: UUID, recorder: Recorder) -> None:
        self.member = member
        self.confirmation = get_object_or_404(confirmations_of(member), id=confirmation_id)
        check_pending(self.confirmation)
        self.standstill = stand = Standstill.model_validate(self.confirmation.standstill)
        trial = stand.trial and member.is_operator
        context = context_of(member, stand.account_id, stand.today, stand.agent)
        self.tool = unchanged(stand.root, context, trial)
        permits = [stand.write]
        if stand.root != stand.write:
            unchanged(stand.write, context, trial=False)
            permits.append(stand.root)
        self.caller = Caller(context, recorder, trial, permits, stand)
        self.caller.check_grants(self.tool)

    def run(self) -> JsonValue:
        """Raises `NeedsConfirmation` when code comes to a further write."""
        # Committed before anything is sent: after a crash it stays "sent", and is not run again.
        with transaction.atomic():
            leave_pending(self.confirmation, State.RUNNING)
            audit.record(self.member, "confirmation.confirm", self.confirmation, arguments=self.confirmation.arguments)
        outcome = State.FAILED
        try:
            output = self.caller.recorded(self.tool, self.standstill.root.arguments)
            outcome = State.DONE
        except NeedsConfirmation:
            outcome = State.DONE
            raise
        except Busy:
            # Turned away by a guard, before anything was sent.
            outcome = State.PENDING
            raise
        finally:
            self._record(outcome)
        return output

    def _record(self, outcome: Confirmation.State) -> None:
        """A write within code has its own outcome, whatever became of the code after it."""
        stand = self.standstill
        if stand.root != stand.write and outcome != State.PENDING:
            done = [each for each in self.caller.journal[len(stand.journal) :] if each.error is None]
            outcome = State.DONE if any(each.call == stand.write for each in done) else State.FAILED
        self.confirmation.state = outcome
        Confirmation.objects.filter(id=self.confirmation.id).update(state=outcome)


def unchanged(call: Invocation, context: Context, trial: bool) -> Tool:
    """The asker agreed to what that version does."""
    if trial and call.version:
        registration = get_object_or_404(Registration, name=call.tool)
        return tool_at(registration, get_object_or_404(Version, release=registration.release_id, number=call.version))
    tool = find(call.tool, context.settings.tools.pinned.get(call.tool), context.member, call.version)
    if tool.version != call.version:
        raise Conflict(_("%(tool)s has changed since you were asked. Please ask again.") % {"tool": call.tool})
    return tool


def leave_pending(confirmation: Confirmation, state: Confirmation.State) -> None:
    fresh = Confirmation.objects.filter(created_at__gte=timezone.now() - Confirmation.LIFETIME)
    moved = fresh.filter(id=confirmation.id, state=State.PENDING).update(state=state)
    confirmation.refresh_from_db(fields=["state"])
    if not moved:
        raise refusal(confirmation)


def check_pending(confirmation: Confirmation) -> None:
    if confirmation.present_state != State.PENDING:
        raise refusal(confirmation)


def refusal(confirmation: Confirmation) -> Conflict:
    reasons = {
        State.CANCELLED: _("This was cancelled, and has not run."),
        State.EXPIRED: _("This waited for more than an hour, and has not run. Please ask again."),
    }
    return Conflict(reasons.get(confirmation.present_state, _("This was already confirmed, and will not run again.")))
