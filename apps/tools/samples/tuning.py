"""Samples as JSONL for fine-tuning, in OpenAI's chat format. A line teaches only what the samples know."""

import io
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from apps.core.errors import TooLarge
from apps.tools.checking import Schema
from apps.tools.definition import without_fixed
from apps.tools.models import Registration, Sample
from apps.tools.registry import tool_at
from apps.tools.samples.questions import is_chinese
from apps.tools.slots import fill
from apps.tools.tool import Tool

MAX_MEGABYTES = 200

Line = dict[str, Any]


def as_jsonl(samples: QuerySet[Sample], evaluation: bool = False) -> bytes:
    """The training file, or the evaluation file. No question is in both, whichever tools it belongs to."""
    held_out = Sample.objects.filter(kind=Sample.Kind.EVALUATION)
    chosen = (
        samples.filter(kind=Sample.Kind.EVALUATION) if evaluation else samples.exclude(key__in=held_out.values("key"))
    )
    by_question = defaultdict(list)
    for sample in chosen.filter(approved=True).order_by("key", "tool__name"):
        by_question[sample.key].append(sample)
    rows = Registration.objects.select_related("release__stable", "release__latest")
    registered = rows.filter(id__in=chosen.values("tool")).in_bulk()
    tool_of = cache(lambda tool_id: tool_at(registered[tool_id]))
    file = io.BytesIO()
    for alike in by_question.values():
        for line in lines_for(alike, tool_of):
            file.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")
            if file.tell() > MAX_MEGABYTES * 2**20:
                raise TooLarge(
                    _("The file would be over %(size)d MB. Export one tool at a time.") % {"size": MAX_MEGABYTES}
                )
    return file.getvalue()


def lines_for(alike: Sequence[Sample], tool_of: Callable[[UUID], Tool]) -> Iterator[Line]:
    """One question's samples. The tools that it is not for are offered beside the right one, or else declined."""
    wrong = [tool_of(each.tool_id) for each in alike if each.kind == Sample.Kind.NEGATIVE]
    decoys = [offer(tool, tool.parameters) for tool in wrong]
    right = [each for each in alike if each.kind != Sample.Kind.NEGATIVE]
    if not right:
        with translation.override("zh-hans" if is_chinese(alike[0].text) else "en"):
            yield line(alike[0], {"content": _("None of the tools that I have here can do that.")}, decoys)
    for sample in right:
        tool = tool_of(sample.tool_id)
        filled = fill(tool.parameters, sample.text, timezone.localdate(sample.created_at))
        # A required value that we could not read may be in the question all the same. A call without it would teach
        # breaking the schema, and asking for it would teach deafness, so this line's schema goes without it.
        parameters = without_fixed(dict(tool.parameters), set(filled.missing))
        function = {"name": tool.name, "arguments": json.dumps(filled.arguments, ensure_ascii=False)}
        call = {"id": f"call_{sample.id.hex[:24]}", "type": "function", "function": function}
        yield line(sample, {"tool_calls": [call]}, [offer(tool, parameters), *decoys])


def offer(tool: Tool, parameters: Schema) -> Line:
    function = {"name": tool.name, "description": tool.description, "parameters": {"properties": {}, **parameters}}
    return {"type": "function", "function": function}


def line(sample: Sample, answer: Line, offers: list[Line]) -> Line:
    return {
        "messages": [
            # Arguments hold dates where the question says “yesterday”.
            {"role": "system", "content": f"Today is {timezone.localdate(sample.created_at)}."},
            {"role": "user", "content": sample.text},
            {"role": "assistant", **answer},
        ],
        # By name, so that a tool's place does not give the answer away.
        "tools": sorted(offers, key=lambda each: each["function"]["name"]),
        "parallel_tool_calls": False,
    }
