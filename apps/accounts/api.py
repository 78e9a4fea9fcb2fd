from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Status

from apps.accounts import actions, audit, links, popups, schemas
from apps.accounts.access import EVERYONE, Key, keys_of, member_of, require
from apps.accounts.authentication import digest
from apps.accounts.filters import STATES
from apps.accounts.models import ApiKey, AuditEntry, Member, Notice, Role, State
from apps.accounts.notices import mark_read, notices_of
from apps.core import overview
from apps.core.api import paged
from apps.core.lists import search
from apps.core.moments import Moment

router = Router(tags=["accounts"])
ANYONE = Key(*EVERYONE)
OPERATORS = Key(Role.OPERATOR)


@router.get("/me", auth=ANYONE, response=schemas.Me)
def me(request: HttpRequest) -> Member:
    return member_of(request)


@router.post("/me/password", auth=ANYONE, response={204: None})
def change_password(request: HttpRequest, body: schemas.PasswordChange) -> Status[None]:
    actions.change_password(member_of(request), body.current, body.password)
    return Status(204, None)


@router.get("/overview", auth=OPERATORS, response=schemas.Overview)
def get_overview(request: HttpRequest) -> dict[str, object]:
    return {
        "tiles": [{"label": str(tile.label), "value": tile.value()} for tile in overview.parts(overview.Tile)],
        "steps": [{"text": str(step.text), "done": step.done()} for step in overview.parts(overview.Step)],
    }


@router.get("/members", auth=OPERATORS, response=list[schemas.MemberOut])
@paged
def list_members(
    request: HttpRequest, q: str = "", role: Role | None = None, state: State | None = None
) -> QuerySet[Member]:
    members = Member.objects.filter(STATES[state]) if state else Member.objects.all()
    return search(members.filter(role=role) if role else members, ["username", "name"], q).order_by("username")


@router.post("/members", auth=OPERATORS, response=schemas.Invited)
def invite_member(request: HttpRequest, body: schemas.Invitation) -> dict[str, object]:
    """Add a member, and give the one-time link at which they choose a password."""
    actor = member_of(request)
    member = actions.add_member(actor.organisation, body.username, body.role, name=body.name, actor=actor)
    return {"id": member.pk, **links.handout(request, links.password_path(member))}


@router.get("/members/{uuid:member_id}", auth=OPERATORS, response=schemas.MemberOut)
def get_member(request: HttpRequest, member_id: UUID) -> Member:
    return get_object_or_404(Member, pk=member_id)


@router.patch("/members/{uuid:member_id}", auth=OPERATORS, response=schemas.MemberOut)
def change_member(request: HttpRequest, member_id: UUID, body: schemas.MemberChange) -> Member:
    member = get_object_or_404(Member, pk=member_id)
    with transaction.atomic():
        actions.change_member(member, member_of(request), role=body.role, name=body.name)
        if body.is_active is not None:
            actions.set_active(member, body.is_active, member_of(request))
    return member


@router.post("/members/{uuid:member_id}/password-reset", auth=OPERATORS, response=schemas.PasswordLink)
def reset_password(request: HttpRequest, member_id: UUID) -> dict[str, object]:
    path = actions.reset_password(get_object_or_404(Member, pk=member_id), member_of(request))
    return links.handout(request, path)


@router.get("/keys", auth=ANYONE, response=list[schemas.KeyOut])
@paged
def list_keys(request: HttpRequest) -> QuerySet[ApiKey]:
    return keys_of(member_of(request))


@router.post("/keys", auth=ANYONE, response=schemas.NewKey)
def issue_key(request: HttpRequest, body: schemas.KeyIn) -> dict[str, object]:
    """The key is in this answer only. Operators may name another member."""
    actor = owner = member_of(request)
    if body.member_id not in (None, actor.pk):
        require(actor, (Role.OPERATOR,))
        owner = get_object_or_404(Member, pk=body.member_id)
    secret = actions.issue_key(owner, body.name, actor)
    return {"id": ApiKey.objects.get(digest=digest(secret)).pk, "key": secret}


@router.delete("/keys/{uuid:key_id}", auth=ANYONE, response={204: None})
def revoke_key(request: HttpRequest, key_id: UUID) -> Status[None]:
    actor = member_of(request)
    actions.revoke_key(get_object_or_404(keys_of(actor), pk=key_id), actor)
    return Status(204, None)


@router.get("/audit", auth=OPERATORS, response=list[schemas.AuditOut])
@paged
def list_audit(
    request: HttpRequest,
    q: str = "",
    action: str | None = None,
    actor_id: UUID | None = None,
    since: Moment | None = None,
) -> QuerySet[AuditEntry]:
    asked = {"action": action, "actor_id": actor_id, "created_at__gte": since}
    return search(audit.entries(), audit.SEARCHED, q).filter(**{key: value for key, value in asked.items() if value})


@router.get("/notices", auth=ANYONE, response=list[schemas.NoticeOut])
@paged
def list_notices(request: HttpRequest, unread: bool | None = None) -> QuerySet[Notice]:
    notices = notices_of(member_of(request))
    return notices if unread is None else notices.filter(read_at__isnull=unread)


@router.post("/notices/read", auth=ANYONE, response={204: None})
def read_notices(request: HttpRequest) -> Status[None]:
    mark_read(member_of(request))
    return Status(204, None)


@router.post("/notices/{uuid:notice_id}/read", auth=ANYONE, response={204: None})
def read_notice(request: HttpRequest, notice_id: UUID) -> Status[None]:
    member = member_of(request)
    mark_read(member, pk=get_object_or_404(notices_of(member), pk=notice_id).pk)
    return Status(204, None)


@router.post("/notices/{uuid:notice_id}/shown", auth=ANYONE, response={204: None})
def notice_shown(request: HttpRequest, notice_id: UUID) -> Status[None]:
    """Say that your own client has shown the pop-up, so that the console does not."""
    popups.mark_shown(get_object_or_404(notices_of(member_of(request)), pk=notice_id))
    return Status(204, None)
