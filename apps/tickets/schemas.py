from datetime import date, datetime, time
from typing import Annotated, Any, Literal
from uuid import UUID

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict

from apps.core.moments import Moment
from apps.tickets.ledger import MAX_TEXT, MAX_TITLE
from apps.tickets.models import Attempt, Kind, Link, Priority, Replay, Source, State

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Title = Annotated[str, Field(max_length=MAX_TITLE)]
Rank = Annotated[Priority, Field(description="From 1, low, to 4, urgent.")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewTicket(Strict):
    title: Title
    kind: Kind = Kind.FAULT
    description: Text = ""
    priority: Rank = Priority.NORMAL
    owner_id: UUID | None = None
    case_ids: list[UUID] = Field([], max_length=100)


class TicketChange(Strict):
    title: Title | None = None
    description: Text | None = None
    kind: Kind | None = None
    priority: Rank | None = None
    state: Literal["open", "in_progress"] | None = None
    owner_id: UUID | None = Field(None, description="Null removes the owner.")
    deadline: Moment | None = Field(None, description="With null it follows the priority again.")


class TicketResolution(Strict):
    override_reason: Text = Field("", description="With one, it is resolved even if its cases fail.")


class TicketReason(Strict):
    reason: Text = ""


class TicketDeferral(TicketReason):
    until: date | None = Field(None, description="By default, the next weekly review.")


class TicketMerger(Strict):
    into_id: UUID


class NewTicketComment(Strict):
    text: Text


class NewTicketCase(Strict):
    case_id: UUID


class TicketSubscription(Strict):
    daily: bool = True
    weekly: bool = True
    channel_ids: list[UUID] = Field([], max_length=100)


class TicketItem(BaseModel):
    # Not ninja's `Schema`, which looks for a resolver at every field of every row.
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    number: int
    kind: Kind
    state: State
    priority: Rank
    title: str
    description: str
    owner_id: UUID | None
    source: Source
    source_id: UUID | None
    asker_count: int
    case_count: int
    deadline: datetime | None
    is_overdue: bool
    met_deadline: bool | None
    escalated_at: datetime | None
    deferred_until: datetime | None
    override_reason: str
    reopenings: int
    merged_into_id: UUID | None
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None


class TicketCase(Schema):
    case_id: UUID
    asker_id: UUID | None
    question: str = Field(alias="case.masked_question")
    how: Link.How
    expectation: dict[str, Any]
    passed_at: datetime | None
    told_at: datetime | None


class TicketComment(Schema):
    id: UUID
    author_id: UUID | None
    text: str
    created_at: datetime


class TicketEvent(Schema):
    actor_id: UUID | None
    verb: str
    text: str
    details: dict[str, Any]
    created_at: datetime


class TicketReplay(Schema):
    case_id: UUID
    outcome: Replay.Outcome
    question: str
    answer: str
    reason: str
    trace_id: UUID | None
    review_id: UUID | None


class TicketAttempt(Schema):
    id: UUID
    ticket_id: UUID
    state: State = Field(alias="ticket.state", description="The ticket's.")
    outcome: Attempt.Outcome
    by_id: UUID | None
    job_id: UUID | None
    override_reason: str
    source_fault: str
    replays: list[TicketReplay]
    created_at: datetime


class TicketRules(Schema):
    urgent_hours: int
    high_hours: int
    normal_hours: int
    low_hours: int
    request_days: int
    remind_hours: int
    escalate_hours: int
    default_owner_id: UUID | None
    escalate_to_id: UUID | None
    from_evaluations: bool
    from_patrols: bool
    from_stories: bool
    time_zone: str
    digest_at: time
    review_weekday: int
