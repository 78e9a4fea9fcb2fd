"""A tool's life. `by` is the organisation when the system acts."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.access import ASKERS
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation
from apps.core.errors import Conflict, Problem
from apps.core.text import fold
from apps.releases import actions as releases
from apps.releases import canary
from apps.releases.models import Release, Version
from apps.releases.plans import ALL, AT_ONCE, Plan
from apps.tools import tool as tools
from apps.tools.credentials import with_secret
from apps.tools.definition import Definition
from apps.tools.gate import objections, objections_to_canary, reached
from apps.tools.models import Health, Kind, Provider, Registration, Sample, State
from apps.tools.recall.changes import touch
from apps.tools.samples.actions import drafts, store
from apps.tools.usage import check_unused

By = Member | Organisation

# What model providers accept as a function's name.
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
# Routes under /tools, and the actions of a model's turn.
RESERVED = {"recall", "imports", "reply", "ask_user", "deep_think", "find_tools", "read_variable", "load_tenant_config"}
RESERVED |= {"data_agent", "knowledge_agent", "advisor_agent", "remember", "ask_adsteward"}
MAX_TAGS, TAG_LENGTH = 20, 50
COPIED = ("state", "kind", "label", "description", "calls", "writes", "writes_itself", "updated_at")


@transaction.atomic
def create_tool(
    by: By,
    name: str,
    definition: Definition,
    *,
    tags: Iterable[str] = (),
    samples: Mapping[Sample.Kind, Sequence[str]] | None = None,
    secret: str = "",
    publish: bool = False,
    provider: Provider | None = None,
    operation: str = "",
) -> Registration:
    organisation = take_turns(by)
    tool = new_tool(organisation, name, definition, tags, is_free)
    tool.provider, tool.operation = provider, operation
    assert tool.release
    tool.release.save(force_insert=True)
    tool.save(force_insert=True)
    audit.record(by, "tool.create", tool, kind=definition.kind)
    save_version(by, tool, definition, secret=secret)
    wanted = [sample for kind, texts in (samples or {}).items() for sample in drafts(tool, kind, texts)]
    if twice := store(by, wanted).other_kind:
        raise Problem(_("“%(text)s” is given as two kinds of sample.") % {"text": twice[0]})
    if publish:
        publish_tool(by, tool)
    return tool


def new_tool(
    organisation: Organisation, name: str, definition: Definition, tags: Iterable[str], is_free: Callable[[str], bool]
) -> Registration:
    """Neither it nor its release is saved yet."""
    name = name.strip()
    if not NAME.fullmatch(name):
        raise Problem(
            _("A name has up to 64 Latin letters, digits, _ and -, a letter first. The label can be anything.")
        )
    if not is_free(name):
        raise Conflict(_("The name %(name)s is taken.") % {"name": name})
    release = Release(organisation=organisation)
    return Registration(
        organisation=organisation, name=name, kind=definition.kind, release=release, tags=clean_tags(tags)
    )


def is_reserved(name: str) -> bool:
    return name in RESERVED or name in tools.BUILT_IN


def is_free(name: str) -> bool:
    return not is_reserved(name) and not Registration.objects.filter(name=name).exists()


@transaction.atomic
def save_version(
    by: By, tool: Registration, definition: Definition, *, secret: str = "", note: str = "", based_on: int | None = None
) -> Version:
    """The new version is a draft. A secret is not versioned: it replaces that server's at once."""
    release = locked(by, tool)
    before = release.latest_id
    version = releases.add_version(release, definition.dump(), by if isinstance(by, Member) else None, note, based_on)
    if version.id != before:
        audit.record(by, "tool.save", tool, version=version.number)
    if secret.strip():
        tool.secrets = with_secret(tool.secrets, definition.origin, secret)
        tool.save(update_fields=["secrets"])
        audit.record(by, "tool.credential", tool, server=definition.origin)
    settle(tool)
    return version


@transaction.atomic
def publish_tool(by: By, tool: Registration, number: int | None = None, plan: Plan = AT_ONCE) -> Version:
    """By default the latest version."""
    release = locked(by, tool)
    version = get_object_or_404(release.versions, number=number) if number else release.latest
    assert version
    gate = objections if plan.first == ALL else objections_to_canary
    canary.start(by, tool, release, version, partial(gate, tool), plan)
    Health.objects.filter(tool=tool, version=version.number).update(failures=0, resting_until=None)
    if plan.first == ALL:
        audit.record(by, "tool.publish", tool, version=version.number)
    settle(tool)
    return version


@transaction.atomic
def roll_back(by: By, tool: Registration) -> Version:
    version = releases.roll_back(locked(by, tool), partial(objections, tool))
    audit.record(by, "tool.roll_back", tool, version=version.number)
    settle(tool)
    return version


@transaction.atomic
def take_offline(by: By, tool: Registration, force: bool = False) -> None:
    releases.withdraw(locked(by, tool))
    if not force:
        check_unused(tool)
    audit.record(by, "tool.take_offline", tool)
    settle(tool)


@transaction.atomic
def delete_tool(by: By, tool: Registration, force: bool = False) -> None:
    """Its traces stay."""
    release = locked(by, tool)
    if not force:
        check_unused(tool)
    audit.record(by, "tool.delete", tool)
    touch(tool)
    release.delete()
    spread_writing()


@transaction.atomic
def grant(
    by: By,
    tool: Registration,
    tags: Iterable[str] | None = None,
    roles: Iterable[str] | None = None,
    member_ids: Iterable[UUID] | None = None,
) -> None:
    """What is None stays as it is."""
    reload(by, tool)
    if tags is not None:
        tool.tags = clean_tags(tags)
    if roles is not None:
        tool.roles = clean_roles(roles)
    if member_ids is not None:
        tool.member_ids = sorted(set(member_ids))
        if Member.objects.filter(id__in=tool.member_ids).count() < len(tool.member_ids):
            raise Problem(_("One of those members does not exist."))
    tool.updated_at = timezone.now()
    tool.save(update_fields=["tags", "roles", "member_ids", "updated_at"])
    audit.record(by, "tool.grant", tool, tags=tool.tags, roles=tool.roles, members=list(map(str, tool.member_ids)))
    touch(tool)


def clean_roles(roles: Iterable[str]) -> list[str]:
    cleaned = sorted(set(roles))
    if set(cleaned) - set(ASKERS):
        raise Problem(_("A tool can be granted to advertisers and operators."))
    return cleaned


def clean_tags(tags: Iterable[str]) -> list[str]:
    cleaned = list(dict.fromkeys(filter(None, map(fold, tags))))
    if len(cleaned) > MAX_TAGS or any(len(tag) > TAG_LENGTH or "," in tag for tag in cleaned):
        message = _("A tool can have %(count)d tags, each of up to %(length)d characters and without a comma.")
        raise Problem(message % {"count": MAX_TAGS, "length": TAG_LENGTH})
    return cleaned


def take_turns(by: By) -> Organisation:
    """Names, calls and who writes are matters between tools, so one organisation's changes go one at a time."""
    return lock_organisation(by.organisation_id if isinstance(by, Member) else by.id)


def reload(by: By, tool: Registration) -> None:
    take_turns(by)
    try:
        tool.refresh_from_db()
    except Registration.DoesNotExist:
        raise Conflict(_("There is no tool named %(name)s.") % {"name": tool.name}) from None


def locked(by: By, tool: Registration) -> Release:
    reload(by, tool)
    tool.release = releases.locked(require_versions(tool))
    return tool.release


def require_versions(tool: Registration) -> UUID:
    """Gives its release's id."""
    if not tool.release_id:
        raise Conflict(_("A built-in tool has no versions. You can change its tags, grants and samples."))
    return tool.release_id


def settle(tool: Registration) -> None:
    """Bring the copied columns up to date."""
    assert tool.release
    assert tool.release.latest
    tool.release.latest.refresh_from_db(fields=["published_at"])
    copy_columns(tool)
    tool.save()
    tool.writes = spread_writing().get(tool.name, tool.writes)
    touch(tool)


def copy_columns(tool: Registration) -> None:
    """Sets those of `COPIED`."""
    release = tool.release
    assert release
    assert release.latest
    definition = Definition.model_validate((release.stable or release.latest).content)
    tool.state = State.PUBLISHED if release.stable else State.OFFLINE if release.history else State.DRAFT
    tool.kind, tool.label, tool.description = definition.kind, definition.label, definition.description
    tool.calls, tool.updated_at = definition.calls, timezone.now()
    tool.writes = tool.writes_itself = definition.writes_itself


def spread_writing() -> dict[str, bool]:
    """Code that is granted a writing tool is itself writing, however many tools lie between."""
    code = list(Registration.objects.filter(kind=Kind.PYTHON).exclude(calls=[]).only("name", "calls", "writes"))
    if not code:
        return {}
    calls = {each.name: each.calls for each in code}
    writers = set(Registration.objects.filter(writes_itself=True).values_list("name", flat=True))
    writing = {name: bool(writers & reached([name], calls)) for name in calls}
    for each in code:
        if each.writes != writing[each.name]:
            Registration.objects.filter(id=each.id).update(writes=writing[each.name])
    return writing
