"""A tool's calls while it has a canary: each is reported, and a read that fails there is given to the stable side."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from pydantic import JsonValue

from apps.core.errors import Busy, Problem
from apps.releases import canary
from apps.releases.models import Outcome, Release, Version
from apps.tools.checking import closed, misfits
from apps.tools.definition import Definition
from apps.tools.guards import is_resting
from apps.tools.models import Registration
from apps.tools.tool import Arguments, Context, Tool, ToolFailed, WrongOutput


@dataclass(frozen=True)
class Watched:
    registration: Registration
    release: Release
    version: Version
    tool: Tool
    stable: Callable[[], Tool]

    def __call__(self, arguments: Arguments, context: Context) -> JsonValue:
        began = perf_counter()
        try:
            output = self.tool.run(arguments, context)
        except (ToolFailed, Busy) as failure:
            # The rate limit says nothing of a version. An open breaker does.
            if isinstance(failure, Busy) and not is_resting(self.registration, self.version.number):
                raise
            return self._after(failure, (perf_counter() - began) * 1000, arguments, context)
        took, lacking = (perf_counter() - began) * 1000, self._lacking(output)
        outcome = Outcome.MISSING if lacking else Outcome.OK
        canary.observe(self.release, self.version.id, outcome, took, error=", ".join(lacking))
        return output

    def _after(self, failure: Problem, took: float, arguments: Arguments, context: Context) -> JsonValue:
        shared = None
        try:
            if not (stable := self._stand_in(arguments)):
                raise failure
            try:
                output = stable.run(arguments, context)
            except Problem as second:
                shared = True if isinstance(second, ToolFailed) else None
                raise failure from None
            # A second try may get past a transient failure on any version, so those are left to the two sides' rates.
            shared = False if isinstance(failure, ToolFailed) and not failure.transient else None
            if context.host and stable.version:
                context.host.recorder.versions[f"tool:{stable.name}"] = stable.version
            return output
        finally:
            outcome = Outcome.MISSING if isinstance(failure, WrongOutput) else Outcome.ERROR
            canary.observe(self.release, self.version.id, outcome, took, shared=shared, error=str(failure))

    def _stand_in(self, arguments: Arguments) -> Tool | None:
        """A write that failed may have been carried out all the same, and so may whatever an agent was asked."""
        if self.version.id != self.release.canary_id or self.tool.writes or self.tool.is_agent:
            return None
        stable = self.stable()
        return None if stable.writes or stable.is_agent or misfits(arguments, closed(stable.parameters)) else stable

    def _lacking(self, output: JsonValue) -> list[str]:
        """Of the fields that both versions describe, those that the output, or every row of it, is without."""
        assert self.release.stable
        assert self.release.canary
        rows = [each for each in (output if isinstance(output, list) else [output]) if isinstance(each, dict)]
        described = fields_of(self.release.stable) & fields_of(self.release.canary)
        return sorted(name for name in described if rows and all(row.get(name) is None for row in rows))


def fields_of(version: Version) -> set[str]:
    definition = Definition.model_validate(version.content)
    return {*definition.response.fields, *definition.output.get("properties", ())}
