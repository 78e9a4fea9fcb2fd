"""A definition against one recorded trace. No tool runs: a call that the trace does not hold fails."""

from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.stories import running
from apps.stories.definition import Story
from apps.stories.evolution.agreement import Reader, difference
from apps.stories.evolution.cases import Case, comparable
from apps.stories.evolution.literals import given_in
from apps.stories.evolution.models import Replayed
from apps.tools import plans
from apps.tools.tool import Arguments, Tool
from apps.traces.models import Trace


def replay(story: Story, trace: Trace, question: str = "") -> running.Result:
    """With the trace's account, date and language, and by default its question."""
    return rerun(story, Case.of(trace), question)


def rerun(story: Story, case: Case, question: str = "") -> running.Result:
    recorded = plans.recorded(case.trace)

    def answer(tool: Tool, arguments: Arguments) -> JsonValue:
        wanted = (tool.name, comparable(tool.name, arguments))
        same = next((each for each in case.calls if (each.tool, each.arguments) == wanted), None)
        # Of a write that waited for its asker, the output is None.
        return same.output if same else recorded(tool, arguments)

    with translation.override(case.language):
        return running.rehearse(story, question or case.question, case.context, answer)


def reader_of(case: Case) -> Reader:
    return Reader(case.question, {str(each.number): each.output for each in case.calls}, given_in(case))


def judge(story: Story, case: Case) -> Replayed:
    """Whether the story comes to the conclusion that was confirmed."""
    result = rerun(story, case)
    writes = [(each.tool.name, each.arguments) for each in result.calls if each.tool and each.tool.writes]
    if result.state != "answered":
        differs = result.error or _("The story has no reply for this case.")
    elif case.write or writes:
        is_same = case.write and writes == [(case.write.tool, case.write.arguments)]
        differs = "" if is_same else _("They do not make the same change.")
    else:
        reader = reader_of(case)
        differs = difference(reader.read("\n".join(result.sentences)), reader.read(case.trace.answer))
    return Replayed(
        trace_id=case.trace.id,
        question=case.question,
        confirmed=case.trace.answer,
        answer=result.text,
        difference=differs,
    )
