"""What the asker is told of a story's run, who takes over when it stops, and what is kept of it."""

from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from apps.agents.controller import by_policy
from apps.agents.envelope import TEXT_SCHEMA, Reply, Request, ask_back, failure, success
from apps.agents.policy.run import Brief
from apps.agents.tools import replies
from apps.agents.tools.drawers import ENVELOPES, drawn
from apps.cards.blocks import Block, Question, Text
from apps.core.errors import Busy, Forbidden
from apps.stories import canary
from apps.stories.definition import Story, said
from apps.stories.models import Outcome, StoredStory, StoryRun
from apps.stories.running import Result
from apps.stories.slots import MOST_OPTIONS, Filling
from apps.tools import plans
from apps.tools.agents import ADVISOR, DATA
from apps.tools.calling import NeedsConfirmation
from apps.tools.tool import Arguments
from apps.traces.models import Trace
from apps.traces.recorder import Steps

STOPPED = "The stored procedure for this question stopped. The calls that succeeded are shown; do not repeat them."


@dataclass
class Telling:
    request: Request
    story_id: UUID
    name: str
    version: int
    story: Story
    question: str
    slots: Arguments
    began: float = field(default_factory=perf_counter)

    def __post_init__(self) -> None:
        self.title = (said(self.story.title) or self.name)[:200]
        self.request.recorder.versions[f"story:{self.name}"] = self.version
        self.request.context.loaded["told"] = True

    def keep(self, outcome: Outcome, **more: Any) -> StoryRun:
        """It is saved with the turn's trace, unless the story is gone by then."""
        run = StoryRun(
            organisation_id=self.request.context.member.organisation_id,
            story_id=self.story_id,
            version=self.version,
            outcome=outcome,
            duration_ms=round((perf_counter() - self.began) * 1000, 2),
            question=self.question,
            slots=self.slots,
            **more,
        )

        def save(trace: Trace) -> None:
            if stored := StoredStory.objects.select_related("release").only("release").filter(id=self.story_id).first():
                run.trace = trace
                run.save(force_insert=True)
                if self.name not in self.request.context.settings.stories.pinned:
                    canary.observe(stored.release, run)

        self.request.recorder.sequels.append(save)
        return run

    def asking(self, filling: Filling) -> Reply:
        self.keep(Outcome.ASKED, missing=[slot.name for slot in filling.missing])
        facts = {"story": self.title, "missing": _(", ").join(slot.title for slot in filling.missing)}
        text = _("That name fits several. Which one do you mean?") if filling.options else ""
        options = filling.options or filling.missing[0].choices[:MOST_OPTIONS]
        buttons = [Question(label=each, ask=each) for each in options]
        return ours(ask_back(text or _("To go on with “%(story)s”, tell me: %(missing)s.") % facts, buttons))

    def of(self, result: Result) -> Steps[Reply]:
        if isinstance(result.cause, NeedsConfirmation):
            return self.waiting(result, result.cause)
        if result.state == "failed":
            return (yield from self.handing_over(result))
        self.keep(Outcome.ANSWERED)
        note = Text(text=_("Answered by the story “%(story)s”.") % {"story": self.title}, tone="note")
        reply = success("text", {"text": result.text, "story": self.name}, TEXT_SCHEMA, [*result.blocks, note])
        for each in result.shown:
            if each.tool and not each.tool.version and (shape := ENVELOPES.get(each.tool.name)):
                envelope = reply.envelope
                envelope.outputType, envelope.output, envelope.outputSchema = shape(each.output)
                break
        return ours(reply)

    def waiting(self, result: Result, pause: NeedsConfirmation) -> Reply:
        step = result.steps[-1].step
        assert isinstance(step, plans.Call)
        outputs = {each.step.id: each.output for each in result.calls if isinstance(each.step, plans.Call)}
        return self.confirming(pause, step.id, outputs)

    def confirming(self, pause: NeedsConfirmation, step_id: str, outputs: Arguments) -> Reply:
        reply = replies.confirmation(self.request.context, pause, with_form=False)
        self.keep(Outcome.WAITING, confirmation_id=reply.envelope.output["id"], waits_at=step_id, outputs=outputs)
        return ours(reply)

    def handing_over(self, result: Result) -> Steps[Reply]:
        request, last = self.request, result.steps[-1] if result.steps else None
        tool = last.tool if last and last.status == "failed" else None
        lacks_account = bool(tool and not request.context.account_id and {DATA, ADVISOR} & set(tool.grants.tags))
        is_excused = lacks_account or isinstance(result.cause, Forbidden | Busy)
        run = self.keep(Outcome.FAILED, place=result.place, error=result.error, is_excused=is_excused)
        reason = (
            _("“%(tool)s” failed. %(reason)s") % {"tool": tool.shown_label, "reason": result.error}
            if tool
            else result.error
        )
        partial = self.partly(result, reason)
        if lacks_account:
            return partial
        brief = Brief(instructions=STOPPED, learnt=self.learnt(result), setback=reason)
        reply = yield from by_policy(replace(request, raw_input=self.question, action=None), partial, brief)
        if reply.envelope.additionalOutput.route != "policy":
            return ours(reply)
        run.outcome = Outcome.HANDED_OVER
        if reply.envelope.status == "failed":
            return reply.adding(*partial.envelope.additionalOutput.card.blocks)
        return reply

    def learnt(self, result: Result) -> list[tuple[int, str, Arguments, Any]]:
        """A call from before a confirmation is in no step of this trace, and is credited to the story's own."""
        own = self.request.recorder.open[-1]
        return [
            (each.record.number if each.record else own, each.tool.name, each.arguments, each.output)
            for each in result.calls
            if each.tool
        ]

    def partly(self, result: Result, reason: str) -> Reply:
        found: list[Block] = []
        for each in result.calls:
            assert each.tool
            done = [Text(text=_("Done."))] if each.tool.writes else []
            blocks = drawn(each.tool, each.output, self.request.context, self.request.recorder)
            found += [Text(text=str(each.tool.label), tone="heading"), *done, *blocks]
        if found:
            found.insert(0, Text(text=_("This is what it had found by then."), tone="note"))
        text = _("“%(story)s” could not finish. %(reason)s") % {"story": self.title, "reason": reason}
        is_fault = getattr(result.cause, "status", 0) >= 500
        return ours(failure(text, *found) if is_fault else ask_back(text, [], *found))


def ours(reply: Reply) -> Reply:
    reply.envelope.additionalOutput.route = "story"
    return replace(reply, final=True, claimed=True)
