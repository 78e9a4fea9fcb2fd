"""The one way to ask a stored conversation again. It runs real turns, and leaves only their traces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, JsonValue

from apps.accounts.access import ASKERS
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.ads.recordings.models import Recording
from apps.agents.deciding import waiting_in
from apps.agents.envelope import Action, Envelope
from apps.agents.models import Conversation, Turn
from apps.agents.turns import answer
from apps.agents.workflow import open_turn
from apps.configuration.reading import configured
from apps.core.errors import Problem
from apps.core.replaying import replaying
from apps.tools.models import Confirmation
from apps.traces.models import Status, Step, Trace


class Asked(BaseModel):
    """One turn of the asker's."""

    text: str
    # The variable that it follows up, and what was done with a card, as a `Turn` has them.
    about: str = ""
    action: Action | None = None
    # The ids of a case's screenshots, and their data URLs, which are not stored.
    pictures: list[UUID] = []
    images: list[str] = Field([], exclude=True)
    # Only where an earlier turn's differ from the last one's.
    account_id: UUID | None = None
    today: date | None = None

    @classmethod
    def of(cls, said: "Saying") -> "Asked":
        return cls(text=said) if isinstance(said, str) else cls.model_validate(said)

    @property
    def settles_a_write(self) -> bool:
        return bool(self.action and not self.action.tool)

    def stored(self) -> dict[str, JsonValue]:
        return self.model_dump(mode="json", exclude_defaults=True)


Saying = str | Asked | dict[str, JsonValue]


@dataclass(frozen=True)
class Call:
    name: str
    arguments: JsonValue
    # `waiting` when it was put up for confirmation.
    status: str
    output: JsonValue = None


@dataclass(frozen=True)
class Replayed:
    """Of the last turn. There is no envelope and no trace when it could not be asked."""

    envelope: Envelope | None = None
    trace: Trace | None = None
    calls: Sequence[Call] = ()
    # Why the answer says nothing about the assistant.
    obstacle: str = ""
    # It came to a change that needs no confirmation, so the answer is not the one that the asker would get.
    was_held_back: bool = False
    # Every turn that was asked, with its card and trace. They are no longer stored; their traces are.
    turns: Sequence[Turn] = field(default=(), repr=False)

    @property
    def text(self) -> str:
        return self.envelope.additionalOutput.text if self.envelope else ""

    @property
    def status(self) -> str:
        """As a trace's, where asking for confirmation is `waiting`."""
        if not self.envelope:
            return ""
        return Status.WAITING.value if self.envelope.outputType == "confirmation" else self.envelope.status


def replay(
    member: Member | None,
    turns: Sequence[Saying],
    account_id: UUID | None,
    today: date | None,
    configuration: int | None = None,
    recorded: Recording | None = None,
) -> Replayed:
    """Call it outside a transaction: a turn waits for models, and its parts have connections of their own.

    `recorded` comes from `ads.recordings.keeping.record`, and stands in for that account's figures.
    """
    *earlier, last = map(Asked.of, turns)
    last = last.model_copy(update={"account_id": account_id, "today": today})
    if last.settles_a_write:
        return Replayed(obstacle=_("The last turn confirms or cancels a change, which a replay never does."))
    member = Member.objects.select_related("organisation").filter(id=member.id).first() if member else None
    if not (member and member.is_active and member.role in ASKERS):
        return Replayed(obstacle=_("The asker is disabled, or may no longer ask questions."))
    visible = set(AdAccount.visible_to(member).values_list("id", flat=True))
    if account_id and account_id not in visible:
        return Replayed(obstacle=_("The ad account is gone, or the asker no longer has it."))
    wanted = [each for each in earlier if not each.settles_a_write and each.account_id in (None, *visible)]
    asked: list[Turn] = []
    try:
        configured(member.organisation_id, configuration)
        for each in [*wanted, last]:
            with replaying() as state:
                conversation_id = asked[-1].conversation.id if asked else None
                account, day = each.account_id or account_id, each.today or today
                turn = open_turn(
                    member, each.text, conversation_id, account, day, each.about, each.action, images=each.images
                )
                # Past the check that only an operator may choose it: one has, for this asker.
                turn.configuration = configuration
                if recorded and turn.account and turn.account.id == recorded.account_id:
                    turn.account.recording = recorded
                asked.append(turn)
                envelope = answer(turn)
    except Problem as problem:
        return Replayed(obstacle=str(problem))
    finally:
        clear_away(asked)
    assert turn.trace
    obstacle = "" if envelope.status == "success" else state.lack
    return Replayed(envelope, turn.trace, calls_in(turn.trace, envelope), obstacle, state.was_held_back, asked)


def clear_away(turns: Sequence[Turn]) -> None:
    Confirmation.objects.filter(id__in=[write.id for each in turns if (write := waiting_in(each.answer))]).delete()
    Conversation.objects.filter(id__in=[each.conversation.id for each in turns[:1]]).delete()


def calls_in(trace: Trace, envelope: Envelope) -> list[Call]:
    calls = [Call(each.name, each.input, each.status, each.output) for each in trace.steps.filter(kind=Step.Kind.TOOL)]
    if envelope.outputType == "confirmation":
        waiting = Call(envelope.output["tool"], envelope.output["arguments"], Status.WAITING)
        calls += [] if waiting in calls else [waiting]
    return calls
