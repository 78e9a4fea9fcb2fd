"""The one way to run a tool. Grants, arguments and the asker's word are checked here, whoever calls."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, JsonValue

from apps.core.errors import Forbidden, Problem, TooLarge
from apps.core.memo import once
from apps.core.replaying import is_replay
from apps.core.text import MAX_DEPTH, depth_of
from apps.tools import tool as tools
from apps.tools.checking import closed, misfits
from apps.tools.registry import Named, find
from apps.tools.tool import Arguments, BadArguments, Context, Tool, ToolFailed
from apps.traces.models import Step
from apps.traces.recorder import Paused, Recorder

MAX_NESTING = 4
MAX_NESTED_CALLS = 50


class Invocation(BaseModel):
    tool: str
    version: int | None
    arguments: Arguments

    @classmethod
    def of(cls, tool: Tool, arguments: Arguments) -> "Invocation":
        return cls(tool=tool.name, version=tool.version, arguments=arguments)


class Answered(BaseModel):
    """A call that code has made."""

    call: Invocation
    output: JsonValue = None
    error: str | None = None


class Standstill(BaseModel):
    """Work that stopped before `write`. Code goes on by running again, its earlier calls answered from `journal`."""

    write: Invocation
    root: Invocation
    journal: list[Answered]
    began: datetime
    trial: bool
    agent: str
    account_id: UUID | None
    today: date


class NeedsConfirmation(Paused):
    def __init__(self, standstill: Standstill) -> None:
        super().__init__(standstill.write.tool)
        self.standstill = standstill


class Diverged(Exception):
    """Ends code that, run again, does not repeat its earlier calls. It must not be able to catch this."""


@dataclass
class Caller:
    context: Context
    recorder: Recorder
    # An operator is trying the tool, which then needs no grant.
    trial: bool = False
    # What the asker has confirmed. Each is used up by one run.
    permits: list[Invocation] = field(default_factory=list)
    resumes: Standstill | None = None
    printed: str = ""

    def __post_init__(self) -> None:
        self.began = self.resumes.began if self.resumes else timezone.now()
        self.journal: list[Answered] = []
        self._running: list[Invocation] = []
        self._calls = 0

    def __call__(self, tool: Tool, arguments: Arguments) -> JsonValue:
        """For a plan, which records the step itself."""
        self.check_grants(tool)
        if self._running:
            return self._run(tool, arguments)
        self.journal, self._calls = [], 0
        try:
            return self._run(tool, arguments)
        except Diverged:
            raise ToolFailed(_("Run again, the code did not repeat its earlier calls, so it was stopped.")) from None

    def recorded(self, tool: Tool, arguments: Arguments) -> JsonValue:
        with self.recorder.step(Step.Kind.TOOL, tool.name, str(tool.label), arguments) as step:
            step.output = output = self(tool, arguments)
        return output

    def find(self, name: str, read: Named | None = None) -> Tool:
        shown = next((each.version for each in self.permits if each.tool == name), None)
        return find(name, self.context.settings.tools.pinned.get(name), self.context.member, shown, read)

    def find_to_offer(self, name: str, read: Named | None = None) -> Tool:
        """Once a turn, since the workflow and the policy consider the same few."""
        return once(self.context.loaded, f"tool:{name}", lambda: self.find(name, read))

    def check_grants(self, tool: Tool) -> None:
        """For a call by code, the grant to that code stands in for the agent's. The member still needs their own."""
        if self.trial:
            return
        if tool.name in self.context.settings.tools.excluded:
            raise Forbidden(_("%(tool)s is switched off in the assistant's configuration.") % {"tool": tool.name})
        if not (self._running or self.context.agent in tool.grants.tags):
            facts = {"tool": tool.name, "tag": self.context.agent}
            raise Forbidden(_("%(tool)s cannot be used here, as it lacks the tag %(tag)s.") % facts)
        if not tool.grants.admit(self.context.member):
            raise Forbidden(_("You have not been granted %(tool)s. Ask an operator.") % {"tool": tool.name})

    def nested(self, name: str, arguments: Arguments) -> JsonValue:
        """A call by code."""
        self._calls += 1
        if self._calls > MAX_NESTED_CALLS or len(self._running) > MAX_NESTING:
            message = _("Code can make %(calls)d calls, nested %(depth)d deep.")
            raise TooLarge(message % {"calls": MAX_NESTED_CALLS, "depth": MAX_NESTING})
        tool = self.find(name)
        if tool.is_code:
            return self.recorded(tool, arguments)
        answered = self._replayed(tool, arguments) or self._answered(tool, arguments)
        self.journal.append(answered)
        if answered.error is not None:
            raise Problem(answered.error)
        return answered.output

    def _replayed(self, tool: Tool, arguments: Arguments) -> Answered | None:
        if not self.resumes or len(self.journal) >= len(self.resumes.journal):
            return None
        earlier = self.resumes.journal[len(self.journal)]
        if (earlier.call.tool, earlier.call.arguments) != (tool.name, arguments):
            raise Diverged
        return earlier

    def _answered(self, tool: Tool, arguments: Arguments) -> Answered:
        try:
            return Answered(call=Invocation.of(tool, arguments), output=self.recorded(tool, arguments))
        except Problem as problem:
            return Answered(call=Invocation.of(tool, arguments), error=str(problem))

    def _run(self, tool: Tool, arguments: Arguments) -> JsonValue:
        check_arguments(tool, arguments)
        call = Invocation.of(tool, arguments)
        # Code within code does nothing of its own, and each write that it reaches is asked about.
        if tool.writes and not (tool.is_code and self._running):
            if is_replay() and not self.context.is_read_only:
                raise NeedsConfirmation(self._standstill(call))
            self.context.require_writable()
            if call not in self.permits:
                raise NeedsConfirmation(self._standstill(call))
            self.permits.remove(call)
        if tool.version:
            self.recorder.versions[f"tool:{tool.name}"] = tool.version
        self._running.append(call)
        try:
            return tool.run(arguments, replace(self.context, host=self))
        finally:
            self._running.pop()

    def _standstill(self, write: Invocation) -> Standstill:
        return Standstill(
            write=write,
            root=self._running[0] if self._running else write,
            journal=self.journal,
            began=self.began,
            trial=self.trial,
            agent=self.context.agent,
            account_id=self.context.account_id,
            today=self.context.today,
        )


def check_arguments(tool: Tool, arguments: Arguments) -> None:
    if depth_of(arguments) > MAX_DEPTH:
        raise BadArguments(_("The arguments are nested too deeply."))
    # A typed function checks its own as it reads them. A write is checked all the same, before anyone is asked.
    is_typed = tool.name in tools.BUILT_IN and tool.run is tools.BUILT_IN[tool.name].run
    if (tool.writes or not is_typed) and (causes := misfits(arguments, closed(tool.parameters))):
        raise BadArguments(_("Wrong arguments for %(tool)s: %(causes)s") % {"tool": tool.name, "causes": causes})
