"""One turn: a synchronous generator of typed events, which knows no transport."""

import logging
from collections.abc import Generator
from dataclasses import dataclass
from importlib.metadata import version

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from apps.agents.controller import control
from apps.agents.envelope import Envelope, Reply, Task, failure
from apps.agents.models import Conversation, Turn
from apps.agents.pictures import keep_pictures
from apps.agents.wants import noting_unseen_pictures
from apps.agents.workflow import language_for, request_for
from apps.configuration.settings import Settings
from apps.core import log_context
from apps.core.metrics import TURNS_IN_FLIGHT
from apps.core.outages import reraise_outage
from apps.traces.disclosure import for_asker
from apps.traces.models import Origin, Route, Status, Trace
from apps.traces.recorder import Recorder, Said, StepStarted

log = logging.getLogger(__name__)

VERSIONS = {"adsteward": version("adsteward")}


@dataclass(frozen=True)
class Answered:
    """The last event. The turn and its trace are stored by now."""

    envelope: Envelope


Event = StepStarted | Said | Answered


def run_turn(turn: Turn, settings: Settings | None = None) -> Generator[Event, None, None]:
    """Run inside the organisation's scope, on one thread. Closing the generator early stores the turn as stopped.

    A turn that was saved beforehand gets its answer only if it is still running, so a stop always wins.
    `settings` stand in for those of the turn's version of the configuration.
    """
    recorder = Recorder()
    turn.conversation.language = language_for(turn)
    with (
        translation.override(turn.conversation.language),
        log_context.about(turn.input, trace_id=recorder.trace_id),
        TURNS_IN_FLIGHT.track_inprogress(),
    ):
        try:
            request = request_for(turn, recorder, settings)
            reply = noting_unseen_pictures(request, (yield from control(request)))
        except GeneratorExit:
            store(turn, recorder, None)
            raise
        except Exception:
            reraise_outage()
            log.exception("Turn %s failed", turn.id)
            reply = failure(_("Something went wrong on our side, and it has been logged. Please ask again."))
    envelope, said = reply.envelope, reply.envelope.additionalOutput
    said.card.language = turn.conversation.language
    with log_context.about(turn.input, trace_id=recorder.trace_id):
        store(turn, recorder, reply)
    said.conversation_id, said.trace_id = str(turn.conversation.id), str(turn.trace_id)
    said.variables = list(reply.variables)
    envelope.tasks = [
        Task(
            task_id=f"{said.trace_id}:{step.number}",
            name=step.name,
            type=step.kind,
            input=step.input,
            output=step.output,
            additionalOutput={"status": step.status, "error": step.error, "duration_ms": step.duration_ms},
        )
        for step in for_asker(recorder.steps)
    ]
    yield Answered(envelope)


def answer(turn: Turn, settings: Settings | None = None) -> Envelope:
    """Run a turn that nobody watches."""
    return next(event.envelope for event in run_turn(turn, settings) if isinstance(event, Answered))


@transaction.atomic
def store(turn: Turn, recorder: Recorder, reply: Reply | None) -> None:
    conversation = turn.conversation
    turn.trace = Trace(
        id=recorder.trace_id,
        organisation=turn.organisation,
        origin=Origin.EVALUATION if conversation.is_replay else Origin.TURN,
        member=conversation.member,
        input=turn.input,
        answer=reply.envelope.additionalOutput.text if reply else "",
        status=reply.envelope.status if reply else Status.STOPPED,
        route=reply.envelope.additionalOutput.route if reply else Route.WORKFLOW,
        context={
            "conversation_id": str(conversation.id),
            "account_id": str(turn.account_id) if turn.account_id else None,
            "today": turn.today.isoformat(),
            "language": conversation.language,
            **({"writes": True} if turn.writes else {}),
        },
        versions=VERSIONS
        | ({"account_revision": (turn.account.recording or turn.account).revision} if turn.account else {}),
    )
    recorder.store(turn.trace)
    turn.state = Turn.State.DONE if reply else Turn.State.STOPPED
    if reply:
        turn.card = reply.envelope.additionalOutput.card.model_dump(mode="json")
        turn.variables = reply.variables or None
    if conversation._state.adding:
        conversation.save(force_insert=True)
    elif not Conversation.objects.filter(id=conversation.id).update(
        account=turn.account, language=conversation.language, updated_at=timezone.now()
    ):
        # Deleted while the turn ran.
        return
    if turn._state.adding:
        turn.save(force_insert=True)
        keep_pictures(turn)
        return
    stored = Turn.objects.filter(id=turn.id)
    outcome = {"card": turn.card, "variables": turn.variables}
    running = stored.filter(state=Turn.State.RUNNING)
    if not running.update(
        state=turn.state, trace=turn.trace, **{key: value for key, value in outcome.items() if value}
    ):
        stored.filter(trace=None).update(trace=turn.trace)
