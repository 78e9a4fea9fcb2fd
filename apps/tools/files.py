"""Tools as a YAML file, to keep or to take to another instance. It holds no secret and names no member."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, Literal

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Problem, TooLarge
from apps.core.yamls import read_yaml, write_yaml
from apps.tools import actions
from apps.tools.definition import Definition, causes_of, define
from apps.tools.drafting import Drafts
from apps.tools.models import Registration, Sample
from apps.tools.samples import actions as samples

FORMAT = "adsteward-tools/1"
MAX_MEGABYTES, MAX_TOOLS = 20, 2000


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class SampleEntry(Part):
    text: str
    kind: Sample.Kind = Sample.Kind.POSITIVE
    origin: Sample.Origin = Sample.Origin.IMPORTED
    # By default a generated one waits for approval.
    approved: bool | None = None


class Entry(Part):
    name: str
    tags: list[str] = []
    roles: list[str] | None = None
    # Without one, as for a built-in tool, the entry only adds samples.
    definition: dict[str, Any] | None = None
    samples: list[SampleEntry] = []


class Imported(BaseModel):
    name: str
    outcome: Literal["created", "new_version", "unchanged"]
    version: int | None
    samples_added: int
    needs_credential: bool
    access_differs: bool = Field(description="The tool existed, and has kept tags or roles that are not the file's.")


def brief(content: dict[str, Any]) -> dict[str, Any]:
    """A definition without what is at its default."""
    defaults = Definition.model_construct(kind=None).dump()  # type: ignore[arg-type]
    kept = {key: value for key, value in content.items() if value != defaults[key]}
    for part in ("auth", "response", "limits"):
        if part in kept:
            kept[part] = {key: value for key, value in kept[part].items() if value != defaults[part][key]}
    return kept


def export(by: Member, tools: QuerySet[Registration]) -> HttpResponse:
    """Of each, the version in force, or else the latest."""
    in_order = Prefetch("samples", Sample.objects.order_by("created_at", "text"))
    rows = tools.select_related("release__stable", "release__latest").prefetch_related(in_order).order_by("name")
    entries = [entry_of(tool) for tool in rows]
    name = entries[0]["name"] if len(entries) == 1 else "tools"
    audit.record(by, "tool.export", name, count=len(entries))
    response = HttpResponse(write_yaml({"format": FORMAT, "tools": entries}), "application/yaml; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.yaml"))
    return response


def entry_of(tool: Registration) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": tool.name, "tags": tool.tags, "roles": tool.roles}
    if tool.release and (version := tool.release.stable or tool.release.latest):
        entry["definition"] = brief(version.content)
    entry["samples"] = [
        {"text": each.text, "kind": each.kind, "origin": each.origin, "approved": each.approved}
        for each in tool.samples.all()
    ]
    return entry


def import_file(by: Member, file: IO[bytes]) -> list[Imported]:
    """All of it, as drafts, or nothing."""
    if len(data := file.read(MAX_MEGABYTES * 2**20 + 1)) > MAX_MEGABYTES * 2**20:
        raise TooLarge(_("A file of tools can have at most %(limit)d MB.") % {"limit": MAX_MEGABYTES})
    entries = [checked(place, each) for place, each in enumerate(listed(read_yaml(data)), 1)]
    for name, count in Counter(entry.name for entry, _definition in entries).items():
        if count > 1:
            raise Problem(_("“%(name)s” is there twice.") % {"name": name[:64]})
    with transaction.atomic():
        drafts = Drafts(by)
        staged = [stage(drafts, entry, definition) for entry, definition in entries]
        drafts.save()
        stored = samples.store(by, [sample for _imported, wanted in staged for sample in wanted])
    added = Counter(each.tool.name for each in stored.added)
    return [imported.model_copy(update={"samples_added": added[imported.name]}) for imported, _wanted in staged]


def listed(document: JsonValue) -> list[JsonValue]:
    match document:
        case {"format": str(given), "tools": list(tools)} if given == FORMAT and tools:
            if len(tools) > MAX_TOOLS:
                raise TooLarge(_("A file can hold at most %(limit)d tools.") % {"limit": MAX_TOOLS})
            return tools
        case {"format": given} if given != FORMAT:
            facts = {"given": str(given)[:40], "format": FORMAT}
            raise Problem(_("This file's format is %(given)s. This version of AdSteward reads %(format)s.") % facts)
        case {"openapi": _version} | {"swagger": _version}:
            raise Problem(_("This is an OpenAPI document. Import it under “Imported services”."))
    raise Problem(
        _("A file of tools has the line “format: %(format)s”, and a list under “tools”.") % {"format": FORMAT}
    )


def checked(place: int, given: JsonValue) -> tuple[Entry, Definition | None]:
    if not isinstance(given, dict):
        raise Problem(_("Tool %(name)s: %(cause)s") % {"name": place, "cause": _("it needs a name and a definition.")})
    with blaming(given.get("name") or place):
        entry = Entry.model_validate(without_blanks(given))
        entry.name = entry.name.strip()
        return entry, None if entry.definition is None else define(without_blanks(entry.definition))


def without_blanks(given: dict[str, Any]) -> dict[str, Any]:
    """A key with nothing after it is as good as left out."""
    return {key: value for key, value in given.items() if value is not None}


@contextmanager
def blaming(name: object) -> Iterator[None]:
    try:
        yield
    except (Problem, ValidationError) as error:
        cause = causes_of(error) if isinstance(error, ValidationError) else error
        raise Problem(_("Tool %(name)s: %(cause)s") % {"name": str(name)[:64], "cause": cause}) from None


def stage(drafts: Drafts, entry: Entry, definition: Definition | None) -> tuple[Imported, list[Sample]]:
    """Tags and roles are in force at once, so a file does not change those of a tool that is already here."""
    tool = drafts.held.get(entry.name)
    before = tool.release.latest_id if tool and tool.release else None
    with blaming(entry.name):
        if tool and definition:
            drafts.revise(tool, definition, _("Imported"))
        elif definition:
            tool = drafts.create(entry.name, definition, entry.tags, entry.roles)
        elif not tool:
            raise Problem(_("it needs a name and a definition."))
        wanted = [sample_of(tool, each) for each in entry.samples]
        tags = set(actions.clean_tags(entry.tags))
    latest = tool.release and tool.release.latest
    imported = Imported(
        name=tool.name,
        outcome="unchanged" if not latest or latest.id == before else "new_version" if before else "created",
        version=latest.number if latest else None,
        samples_added=0,
        needs_credential=bool(definition and definition.auth.type != "none" and definition.origin not in tool.sealed),
        access_differs=tags != set(tool.tags) or (entry.roles is not None and set(entry.roles) != set(tool.roles)),
    )
    return imported, wanted


def sample_of(tool: Registration, entry: SampleEntry) -> Sample:
    sample = samples.draft(tool, entry.kind, entry.text, entry.origin)
    if entry.approved is not None:
        sample.approved = entry.approved
    return sample
