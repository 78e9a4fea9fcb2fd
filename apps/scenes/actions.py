"""A scene's life. `by` is the organisation when the system acts."""

import json
import re
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem, TooLarge
from apps.core.punctuation import commas
from apps.core.text import MAX_DEPTH, depth_of
from apps.releases import actions as releases
from apps.releases.models import Release, Version
from apps.sandbox import MAX_CODE
from apps.scenes.kinds import KINDS, OWN, Misfit
from apps.scenes.models import Example, Recorded, Scene
from apps.scenes.program import MAX_TRANSFORMS, Code
from apps.tools.actions import By, take_turns
from apps.tools.checking import Schema, check_schema
from apps.tools.registry import registrations

NAME = re.compile(r"\w[\w-]{0,63}")
# Routes under /cards/scenes.
RESERVED = {"kinds", "library", "preview"}
MAX_EXAMPLES, MAX_REQUIRED, MAX_REQUIREMENT = 50, 50, 4000
MAX_INPUT_BYTES = 2**20

# An input, and the card expected of it or None.
Pair = tuple[JsonValue, JsonValue]


@transaction.atomic
def create_scene(
    by: By,
    name: str,
    *,
    kind: str = "",
    tool: str = "",
    requirement: str = "",
    schema: Schema | None = None,
    required: Iterable[str] = (),
    examples: Iterable[Pair] = (),
) -> Scene:
    """With no kind, it has a schema of its own if one is given, and is otherwise a free card."""
    organisation = take_turns(by)
    name = name.strip()
    check_name(name)
    if name in RESERVED or Scene.objects.filter(name=name).exists():
        raise Conflict(_("The name %(name)s is taken.") % {"name": name})
    scene = Scene(
        organisation=organisation,
        name=name,
        kind=kind or ("free" if schema is None else OWN),
        tool=tool.strip(),
        requirement=requirement.strip(),
        schema=schema or {},
        required=_fields(required),
        owner=by if isinstance(by, Member) else None,
    )
    _check(scene, tool_is_new=True)
    scene.release = Release.objects.create(organisation=organisation)
    scene.save()
    for data, expected in examples:
        _store_example(Example(organisation=organisation, scene=scene), data, expected)
    audit.record(by, "scene.create", scene, kind=scene.kind, tool=scene.tool)
    return scene


@transaction.atomic
def edit_scene(
    by: By,
    scene: Scene,
    *,
    kind: str | None = None,
    tool: str | None = None,
    requirement: str | None = None,
    schema: Schema | None = None,
    required: Iterable[str] | None = None,
    owner: Member | None = None,
) -> None:
    """What is None stays. A new target is saved as a draft of the latest code, and waits for its release."""
    take_turns(by)
    release = locked(scene)
    if kind and kind != OWN and schema is None:
        schema = {}
    given: dict[str, Any] = {
        "kind": kind,
        "tool": tool and tool.strip(),
        "requirement": requirement and requirement.strip(),
        "schema": schema,
        "required": None if required is None else _fields(required),
        "owner": owner,
    }
    changed = {name: value for name, value in given.items() if value is not None and value != getattr(scene, name)}
    if not changed:
        return
    if owner and not owner.is_operator:
        raise Problem(_("A scene's owner must be an operator."))
    # Another tool's results would meet code that has passed no gate for them.
    if scene.tool and changed.get("tool") and release.stable:
        raise Conflict(_("Take the scene offline before you give it another tool."))
    for name, value in changed.items():
        setattr(scene, name, value)
    _check(scene, tool_is_new="tool" in changed)
    scene.updated_at = timezone.now()
    scene.save()
    audit.record(by, "scene.edit", scene, changed=list(changed))
    if release.latest:
        save_version(by, scene, release.latest.content["transforms"])


@transaction.atomic
def delete_scene(by: By, scene: Scene) -> None:
    release = locked(scene)
    audit.record(by, "scene.delete", scene)
    release.delete()


@transaction.atomic
def add_example(by: By, scene: Scene, data: JsonValue, expected: JsonValue = None) -> Example:
    locked(scene)
    example = _store_example(Example(organisation_id=scene.organisation_id, scene=scene), data, expected)
    audit.record(by, "scene.add_example", scene, example=str(example.id))
    return example


@transaction.atomic
def change_example(by: By, scene: Scene, example_id: UUID, data: JsonValue, expected: JsonValue = None) -> Example:
    locked(scene)
    example = _store_example(get_object_or_404(scene.examples, id=example_id), data, expected)
    audit.record(by, "scene.change_example", scene, example=str(example_id))
    return example


@transaction.atomic
def remove_example(by: By, scene: Scene, example_id: UUID) -> None:
    get_object_or_404(scene.examples, id=example_id).delete()
    audit.record(by, "scene.remove_example", scene, example=str(example_id))


@transaction.atomic
def forget_input(by: By, scene: Scene, recorded_id: UUID) -> None:
    """For an input that no version should be asked to handle."""
    recorded = get_object_or_404(Recorded, scene=scene, id=recorded_id)
    audit.record(by, "scene.forget_input", scene, cause=recorded.cause)
    recorded.delete()


@transaction.atomic
def save_version(by: By, scene: Scene, code: Code, *, note: str = "", based_on: int | None = None) -> Version:
    """The new version is a draft, and need not work yet."""
    check_code(code)
    release = locked(scene)
    before = release.latest_id
    author = by if isinstance(by, Member) else None
    version = releases.add_version(release, scene.program(code).model_dump(), author, note, based_on)
    if version.id != before:
        record_change(by, "scene.save", scene, version=version.number)
    return version


def locked(scene: Scene) -> Release:
    """It also brings the scene up to date."""
    try:
        release = releases.locked(scene.release_id)
    except Release.DoesNotExist:
        raise Conflict(_("There is no scene named %(name)s.") % {"name": scene.name}) from None
    scene.refresh_from_db()
    scene.release = release
    return release


def check_name(name: str) -> None:
    if not NAME.fullmatch(name):
        raise Problem(_("A name has up to 64 letters, digits, _ and -, and does not begin with -."))


def check_code(code: Code) -> None:
    sources = [code] if isinstance(code, str) else list(code.values())
    if not 0 < len(sources) <= MAX_TRANSFORMS or not all(source.strip() for source in sources):
        raise Problem(_("A version has 1 to %(count)d transforms, none of them blank.") % {"count": MAX_TRANSFORMS})
    if max(map(len, sources)) > MAX_CODE:
        raise TooLarge(_("Code can have at most %(limit)s characters.") % {"limit": f"{MAX_CODE:,}"})
    for name in () if isinstance(code, str) else code:
        check_name(name)


def check_input(data: JsonValue) -> None:
    if depth_of(data) > MAX_DEPTH or len(json.dumps(data, ensure_ascii=False).encode()) > MAX_INPUT_BYTES:
        raise TooLarge(_("A value can have at most 1 MB, nested %(depth)d deep.") % {"depth": MAX_DEPTH})


def record_change(by: By, action: str, scene: Scene, **details: object) -> None:
    scene.updated_at = timezone.now()
    scene.save(update_fields=["updated_at"])
    audit.record(by, action, scene, **details)


def _fields(required: Iterable[str]) -> list[str]:
    fields = list(dict.fromkeys(filter(None, map(str.strip, required))))
    if len(fields) > MAX_REQUIRED or any(len(field) > 200 for field in fields):
        raise Problem(
            _("A scene can require %(count)d fields, each of up to 200 characters.") % {"count": MAX_REQUIRED}
        )
    return fields


def _check(scene: Scene, tool_is_new: bool) -> None:
    if scene.kind not in KINDS:
        raise Problem(_("The kind must be one of: %(kinds)s.") % {"kinds": commas(KINDS)})
    if len(scene.requirement) > MAX_REQUIREMENT:
        raise TooLarge(_("A requirement can have at most %(limit)d characters.") % {"limit": MAX_REQUIREMENT})
    if scene.schema and scene.sort.is_drawn:
        raise Problem(_("This kind brings its schema. To give one, choose the kind with a schema of its own."))
    check_input(scene.schema)
    check_schema(scene.schema)
    if scene.tool and tool_is_new and not registrations(scene.organisation_id).filter(name=scene.tool).exists():
        raise Problem(_("There is no tool named %(name)s.") % {"name": scene.tool})
    rivals = Scene.objects.filter(tool=scene.tool).exclude(kind=OWN).exclude(id=scene.id)
    if scene.tool and scene.sort.is_drawn and (rival := rivals.first()):
        message = _("The scene %(scene)s already draws %(tool)s. Change that one, or unbind it first.")
        raise Conflict(message % {"scene": rival.name, "tool": scene.tool})


def _store_example(example: Example, data: JsonValue, expected: JsonValue) -> Example:
    scene = example.scene
    if scene.examples.exclude(id=example.id).count() >= MAX_EXAMPLES:
        raise TooLarge(_("A scene can have at most %(count)d examples.") % {"count": MAX_EXAMPLES})
    check_input(data)
    check_input(expected)
    try:
        if expected is not None:
            scene.sort.fitted(expected, scene.schema)
    except Misfit as misfit:
        raise Problem(_("An expected card does not fit the schema: %(causes)s") % {"causes": misfit}) from None
    example.input, example.expected = data, expected
    example.save()
    return example
