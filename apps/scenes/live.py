"""What is in force. Each render reads the pointers, so a release holds at once everywhere. Versions are cached."""

import logging
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db import Error
from django_scopes import scope, scopes_disabled
from pydantic import ValidationError

from apps.core.rows import one_row
from apps.releases.models import Release, Version
from apps.scenes import engine
from apps.scenes.kinds import OWN
from apps.scenes.models import Render, Scene
from apps.scenes.program import Program

logger = logging.getLogger(__name__)

VERSIONS_CACHED = 4096
# So many of the busiest scenes are warmed, going by so many of the latest renders.
WARMED, RENDERS_COUNTED = 50, 10_000
POINTERS = ("id", "stable_id", "canary_id", "percent", "rollout_id")
# Written out, since building it with the ORM would take longer than running it.
READ = """
    SELECT scene.id, name, kind, tool, release.id, stable_id, canary_id, percent, rollout_id
    FROM scenes_scene scene JOIN releases_release release ON release.id = scene.release_id
    WHERE scene.organisation_id = %s AND
"""
BY_NAME, BY_TOOL = READ + "name = %s", READ + f"tool = %s AND tool <> '' AND kind <> '{OWN}'"


@dataclass(frozen=True)
class Loaded:
    id: UUID
    number: int
    program: Program


@dataclass(frozen=True)
class Live:
    scene_id: UUID
    name: str
    kind: str
    tool: str
    # Only its pointers.
    release: Release
    stable: Loaded | None
    canary: Loaded | None


_last_good: dict[tuple[UUID, str, str], Live] = {}


def named(organisation_id: UUID, name: str) -> Live | None:
    return _found(organisation_id, BY_NAME, name)


def of_tool(organisation_id: UUID, tool: str) -> Live | None:
    """The scene that draws its results."""
    return _found(organisation_id, BY_TOOL, tool)


def warm() -> None:
    """Load the busy scenes and start the sandbox, before anybody waits for either."""
    with scopes_disabled():
        latest = Counter(Render.objects.order_by("-created_at").values_list("scene", flat=True)[:RENDERS_COUNTED])
        busy = list(Scene.objects.filter(id__in=[each for each, _count in latest.most_common(WARMED)]))
    for scene in busy:
        with scope(organisation=scene.organisation_id):
            if scene.tool:
                of_tool(scene.organisation_id, scene.tool)
            if (live := named(scene.organisation_id, scene.name)) and live.stable:
                # Whatever comes of it, the worker and the schema's validator are then ready.
                engine.run(live.stable.program, {})


def _found(organisation_id: UUID, query: str, value: str) -> Live | None:
    key = organisation_id, query, value
    try:
        live = _read(organisation_id, query, value)
    except (Error, ValidationError, Version.DoesNotExist):
        if key not in _last_good:
            raise
        logger.warning("A scene could not be read, so its last good version serves.", exc_info=True)
        return _last_good[key]
    if live:
        _last_good[key] = live
    else:
        _last_good.pop(key, None)
    return live


def _read(organisation_id: UUID, query: str, value: str) -> Live | None:
    if not (row := one_row(query, organisation_id, value)):
        return None
    scene_id, name, kind, tool, *pointers = row
    release = Release(organisation_id=organisation_id, **dict(zip(POINTERS, pointers, strict=True)))
    stable, canary = (_loaded(each) if each else None for each in (release.stable_id, release.canary_id))
    return Live(scene_id, name, kind, tool, release, stable, canary)


@lru_cache(maxsize=VERSIONS_CACHED)
def _loaded(version_id: UUID) -> Loaded:
    number, content = Version.objects.values_list("number", "content").get(id=version_id)
    return Loaded(version_id, number, Program.model_validate(content))
