"""A live render: the key's side of a canary, then the stable version, then nothing. Whatever happens is counted."""

import logging
from dataclasses import dataclass, field
from typing import Literal

from django.db import Error
from pydantic import JsonValue

from apps.core.errors import Busy
from apps.core.punctuation import commas
from apps.core.replaying import is_replay
from apps.releases import canary
from apps.releases.models import Outcome
from apps.scenes import engine
from apps.scenes.engine import Result
from apps.scenes.live import Live, Loaded
from apps.scenes.models import Render
from apps.scenes.recording import Whose, record

logger = logging.getLogger(__name__)

Fallback = Literal["stable", "default"]


@dataclass(frozen=True)
class Attempt:
    version: Loaded
    result: Result

    @property
    def outcome(self) -> Outcome:
        return Outcome.ERROR if self.result.failure else Outcome.MISSING if self.result.missing else Outcome.OK


@dataclass(frozen=True)
class Rendered:
    # In the order tried.
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def served(self) -> Attempt | None:
        """None leaves the caller to show the default card."""
        valid = [each for each in self.attempts if not each.result.failure]
        return min(valid, key=lambda each: len(each.result.missing), default=None)

    @property
    def fallback(self) -> Fallback | None:
        if not (served := self.served):
            return "default"
        return None if served is self.attempts[0] else "stable"


def render(live: Live, data: JsonValue, key: object, whose: Whose | None = None) -> Rendered:
    if not live.stable:
        return Rendered()
    versions = [live.canary, live.stable] if live.canary and canary.takes(live.release, key) else [live.stable]
    attempts: list[Attempt] = []
    try:
        for version in versions:
            attempts.append(attempt := Attempt(version, engine.run(version.program, data)))
            if attempt.outcome == Outcome.OK:
                break
    except Busy:
        # It says nothing about the version, so it is not held against it.
        logger.warning("The sandbox was too busy to render %s.", live.name)
        return Rendered(attempts)
    if is_replay():
        return Rendered(attempts)
    try:
        _account_for(live, data, attempts, whose)
    except Error:
        logger.warning("A render of %s could not be recorded.", live.name, exc_info=True)
    return Rendered(attempts)


def _account_for(live: Live, data: JsonValue, attempts: list[Attempt], whose: Whose | None) -> None:
    organisation_id, first = live.release.organisation_id, attempts[0]
    for each in attempts:
        Render.objects.create(
            organisation_id=organisation_id,
            scene_id=live.scene_id,
            version=each.version.number,
            cause=each.result.failure.cause if each.result.failure else "",
            lacks_fields=bool(each.result.missing),
            stood_in=each is not first,
            ms=each.result.ms,
        )
    blamed = next((each for each in reversed(attempts) if each.result.flaw), first)
    record(organisation_id, live.scene_id, data, blamed.result.flaw, blamed.version.number, whose)
    # A canary that crashes where the stable version only lacks a field is at fault all the same.
    shared = attempts[1].outcome in (first.outcome, Outcome.ERROR) if attempts[1:] else None
    # The cause alone, since a message may quote the input.
    error = str(first.result.failure.cause.label) if first.result.failure else commas(first.result.missing)
    canary.observe(live.release, first.version.id, first.outcome, first.result.ms, shared=shared, error=error)
