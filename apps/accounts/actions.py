"""Every write to organisations, members and keys. With no `actor`, the system or the command line acted."""

import secrets

from axes.utils import reset as forget_attempts
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.authentication import digest
from apps.accounts.links import password_path
from apps.accounts.locks import lock_organisation
from apps.accounts.models import ApiKey, Member, Organisation, Role
from apps.accounts.rates import count_password_change
from apps.core.errors import Conflict, Problem
from apps.core.text import fold, storable

KEY_PREFIX = "ads_"


@transaction.atomic
def create_organisation(name: str) -> Organisation:
    organisation = Organisation(name=storable(name).strip())
    organisation.clean_fields()
    try:
        organisation.save()
    except IntegrityError:
        raise Conflict(_("There is already an organisation named “%(name)s”.") % {"name": name}) from None
    audit.record(organisation, "organisation.create", organisation)
    return organisation


@transaction.atomic
def add_member(
    organisation: Organisation,
    username: str,
    role: str,
    password: str | None = None,
    name: str = "",
    actor: Member | None = None,
) -> Member:
    """With no password, the member can use keys, and logs in after following a password link."""
    member = Member(
        organisation=organisation, username=fold(storable(username)), role=role, name=storable(name).strip()
    )
    member.set_password(password)
    member.clean_fields()
    try:
        member.save()
    except IntegrityError:
        raise Conflict(_("The user name “%(name)s” is taken.") % {"name": member.username}) from None
    audit.record(actor or organisation, "member.add", member, role=role)
    return member


@transaction.atomic
def change_member(member: Member, actor: Member, *, role: str | None = None, name: str | None = None) -> None:
    lock(member)
    before = {"role": member.role, "name": member.name}
    if role not in (None, Role.OPERATOR):
        keep_an_operator(member)
    member.role = member.role if role is None else role
    member.name = member.name if name is None else name.strip()
    member.clean_fields()
    changed = {field: getattr(member, field) for field, old in before.items() if getattr(member, field) != old}
    if changed:
        member.save(update_fields=changed)
        audit.record(actor, "member.change", member, **changed)


@transaction.atomic
def set_active(member: Member, active: bool, actor: Member) -> None:
    """Sessions and keys are checked against this on every request, so they stop at once."""
    lock(member)
    if member.is_active == active:
        return
    if not active:
        keep_an_operator(member)
    member.is_active = active
    member.save(update_fields=["is_active"])
    audit.record(actor, "member.enable" if active else "member.disable", member)


@transaction.atomic
def reset_password(member: Member, actor: Member | None = None) -> str:
    """End the member's password, sessions and earlier links, and return the path at which they choose anew."""
    lock(member)
    if member == actor and member.has_usable_password():
        raise Conflict(_("Change your own password on the password page."))
    if not member.is_active:
        raise Conflict(_("Enable this member first."))
    member.set_unusable_password()
    member.save(update_fields=["password"])
    audit.record(actor or member.organisation, "member.reset_password", member)
    return password_path(member)


@transaction.atomic
def set_password(member: Member, password: str) -> None:
    validate_password(password, member)
    member.set_password(password)
    member.save(update_fields=["password"])
    note_new_password(member, member)


def note_new_password(member: Member, by: Member | Organisation) -> None:
    audit.record(by, "member.set_password", member)
    # Whoever forgot a password has usually locked themselves out by trying.
    forget_attempts(username=member.username)


def change_password(member: Member, current: str, password: str) -> None:
    count_password_change(member)
    if not member.check_password(current):
        raise Problem(_("The current password is wrong."))
    set_password(member, password)


@transaction.atomic
def issue_key(member: Member, name: str, actor: Member | None = None) -> str:
    """Return the secret, which cannot be read again."""
    if not member.is_active:
        raise Problem(_("Enable this member first."))
    secret = KEY_PREFIX + secrets.token_urlsafe(32)
    key = ApiKey(
        organisation_id=member.organisation_id,
        member=member,
        name=storable(name).strip(),
        prefix=secret[:10],
        digest=digest(secret),
    )
    key.clean_fields(exclude=["member", "last_used_at", "revoked_at"])
    key.save()
    audit.record(actor or member.organisation, "key.issue", key, member=member.username)
    return secret


@transaction.atomic
def revoke_key(key: ApiKey, actor: Member) -> None:
    if ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit.record(actor, "key.revoke", key, member=key.member.username)
    key.refresh_from_db(fields=["revoked_at"])


def lock(member: Member) -> None:
    """Take turns within an organisation, or two operators could demote each other at the same moment."""
    lock_organisation(member.organisation_id)
    member.refresh_from_db()


def keep_an_operator(leaving: Member) -> None:
    others = Member.objects.filter(role=Role.OPERATOR, is_active=True).exclude(pk=leaving.pk)
    # An operator who has not accepted their invitation could not log in to take over.
    heirs = [other for other in others if other.has_usable_password() or not leaving.has_usable_password()]
    if leaving.is_operator and leaving.is_active and not heirs:
        raise Conflict(_("%(name)s is the last operator. Make someone else an operator first.") % {"name": leaving})
