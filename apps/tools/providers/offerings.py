"""A provider's operations beside the tools made from them. Writes here run in their caller's transaction."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.core.errors import Conflict, Problem
from apps.core.punctuation import commas
from apps.core.text import storable, storable_json
from apps.tools import actions as tools
from apps.tools.definition import Definition, define
from apps.tools.models import Registration, State
from apps.tools.openapi import Document
from apps.tools.providers.merging import differences, merged
from apps.tools.providers.models import UNREAD, Offering, Provider

Status = Offering.Status

SEARCHED = ["key", "name", "summary", "tags", "tool_name"]
NAME_LENGTH = 64


def offerings_of(provider: Provider) -> QuerySet[Offering]:
    """Each with its `status`, and its tool's `tool_id`, `tool_name`, `tool_state` and `has_draft`."""
    tool = provider.tools.filter(operation=OuterRef("key"))
    rows = provider.offerings.defer("offered", "taken").annotate(
        tool_id=Subquery(tool.values("id")),
        tool_name=Subquery(tool.values("name")),
        tool_state=Subquery(tool.values("state")),
        has_draft=Exists(tool.filter(release__latest__published_at=None)),
    )
    status = Case(
        When(is_gone=True, then=Value(Status.GONE)),
        When(~Q(reason=""), then=Value(Status.SKIPPED)),
        When(tool_id=None, is_new=True, then=Value(Status.NEW)),
        When(tool_id=None, then=Value(Status.AVAILABLE)),
        When(changes=[], then=Value(Status.UNCHANGED)),
        default=Value(Status.CHANGED),
    )
    return rows.annotate(status=status).exclude(is_gone=True, tool_id=None).order_by("position")


def counts_of(provider: Provider) -> dict[str, int]:
    found = Counter(offerings_of(provider).values_list("status", flat=True))  # type: ignore[misc]
    return {status.value: found[status] for status in Status}


def drafts_of(provider: Provider) -> QuerySet[Registration]:
    """Its tools with a version that awaits publishing. One that was taken offline stays so."""
    return provider.tools.filter(release__latest__published_at=None).exclude(state=State.OFFLINE).order_by("name")


def chosen(provider: Provider, wanted: Sequence[str] | None) -> list[Offering]:
    """By key or by name. None is all that can be imported."""
    rows = list(provider.offerings.filter(is_gone=False).defer("offered", "taken").order_by("position"))
    if wanted is None:
        return [row for row in rows if not row.reason]
    known = {row.name: row for row in reversed(rows)} | {row.key: row for row in rows}
    if unknown := [each for each in wanted if each not in known]:
        raise Problem(_("There is no such operation: %(names)s.") % {"names": commas(unknown)[:300]})
    return list(dict.fromkeys(known[each] for each in wanted))


def store(provider: Provider, document: Document) -> None:
    """Record a reading. No tool changes."""
    earlier = {row.key: row for row in provider.offerings.defer("offered")}
    facts = [
        {
            **{
                name: getattr(each, name) for name in ("key", "name", "method", "path", "summary", "tags", "deprecated")
            },
            "writes": each.definition.writes_itself,
            "offered": each.definition.dump(),
        }
        for each in document.operations
    ]
    facts += [{"key": each.key, "reason": each.reason} for each in document.skipped]
    rows = [
        Offering(organisation_id=provider.organisation_id, provider=provider, position=position, **storable_json(each))
        for position, each in enumerate(facts)
    ]
    for row in rows:
        if before := earlier.pop(row.key, None):
            row.id, row.taken = before.id, before.taken
            row.changes = list(dict.fromkeys(differences(row.taken, row.offered))) if row.taken and row.offered else []
        row.is_new = bool(provider.read_at) and (not before or bool(before.reason))
    provider.offerings.exclude(key__in=earlier).delete()
    provider.offerings.update(is_gone=True)
    provider.offerings.exclude(key__in=provider.tools.values("operation")).delete()
    Offering.objects.bulk_create(rows, batch_size=100)

    provider.name = provider.name or storable(document.title).strip()[:200]
    provider.server, provider.asked_auth = document.base_url, document.auth.model_dump()
    provider.read_at = timezone.now()
    if UNREAD in provider.secrets:
        provider.secrets[provider.origin] = provider.secrets.pop(UNREAD)
    provider.save()


@transaction.atomic
def take(by: tools.By, provider: Provider, offering: Offering) -> Registration:
    """Make its tool, or give the tool a version with what has changed. Either is a draft."""
    tools.take_turns(by)
    # A refresh may have come between.
    row = provider.offerings.filter(id=offering.id, is_gone=False).first()
    if not row or row.reason:
        reason = row.reason if row else _("The service no longer offers it.")
        raise Conflict(_("%(operation)s cannot be imported. %(reason)s") % {"operation": offering, "reason": reason})
    tool = provider.tools.filter(operation=row.key).select_related("release__latest").first()
    if not tool:
        definition = Definition.model_validate(row.offered)
        tool = tools.create_tool(
            by, free_name(row.name), definition, tags=provider.tags, provider=provider, operation=row.key
        )
    elif row.changes:
        assert tool.release
        assert tool.release.latest
        try:
            definition = define(merged(row.taken, tool.release.latest.content, row.offered))
        except Problem as problem:
            message = _("The changes to %(tool)s do not fit your edits of it. %(reason)s")
            raise Conflict(message % {"tool": tool.name, "reason": problem}) from None
        tools.save_version(by, tool, definition, note=_("Refreshed from %(service)s") % {"service": provider})
    row.taken, row.changes = row.offered, []
    row.save(update_fields=["taken", "changes"])
    return tool


def free_name(wish: str) -> str:
    stem = re.sub(r"[^A-Za-z0-9_-]+", "_", wish).strip("_")
    stem = stem if stem[:1].isalpha() else f"tool_{stem}".rstrip("_")
    endings = ("" if number == 1 else f"_{number}" for number in count(1))
    return next(name for ending in endings if tools.is_free(name := stem[: NAME_LENGTH - len(ending)] + ending))
