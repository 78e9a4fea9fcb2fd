from datetime import datetime
from typing import Any
from uuid import UUID

from ninja import Field, Schema

from apps.accounts.models import Role, State
from apps.accounts.notices import AskAgain


class MemberOut(Schema):
    id: UUID
    username: str
    name: str
    role: Role
    state: State
    is_active: bool
    last_login: datetime | None
    created_at: datetime


class Me(MemberOut):
    organisation: str = Field(alias="organisation.name")


class Invitation(Schema):
    username: str
    role: Role
    name: str = ""


class PasswordLink(Schema):
    link: str
    expires_at: datetime


class Invited(PasswordLink):
    id: UUID


class MemberChange(Schema):
    name: str | None = None
    role: Role | None = None
    is_active: bool | None = None


class PasswordChange(Schema):
    current: str
    password: str = Field(max_length=1000)


class KeyIn(Schema):
    name: str
    member_id: UUID | None = None


class KeyOut(Schema):
    id: UUID
    name: str
    prefix: str
    member_id: UUID
    created_at: datetime
    last_used_at: datetime | None
    revoked_at: datetime | None


class NewKey(Schema):
    id: UUID
    key: str


class AuditOut(Schema):
    id: UUID
    created_at: datetime
    actor: str | None = Field(None, alias="actor.username")
    actor_id: UUID | None
    deleted_actor_id: UUID | None
    action: str
    target: str
    target_id: str
    details: dict[str, Any]


class NoticeOut(Schema):
    id: UUID
    text: str
    url: str
    created_at: datetime
    read_at: datetime | None
    ask_again: AskAgain | None
    shown_at: datetime | None


class Figure(Schema):
    label: str
    value: Any


class FirstStep(Schema):
    text: str
    done: bool


class Overview(Schema):
    tiles: list[Figure]
    steps: list[FirstStep]
