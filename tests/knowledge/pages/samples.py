"""Knowledge for the pages to show. Each of these runs in its member's scope."""

from datetime import date
from io import BytesIO

from apps.knowledge.actions import documents, sources
from apps.knowledge.models import Passage
from apps.knowledge.tools import SEARCH_TOOL
from apps.tools.registry import find
from apps.tools.tool import Context
from apps.traces.models import Step, Trace
from apps.traces.recorder import Recorder
from tests.jobs.helpers import run_jobs

REFUNDS = """## Timing

A refund reaches your card within ninety days.

## Fees

No handling fee is ever charged.
"""
QUESTION = "refund card days"


def written(by, text=REFUNDS, title="Refunds", **options):
    return documents.write_document(by, sources.create_source(by, "Policies", "written", **options), "", title, text)


def uploaded(by, name="refunds.md", content=REFUNDS):
    source, data = sources.create_source(by, "Files", "upload"), content.encode()
    documents.add_file(by, source, name, len(data), BytesIO(data))
    run_jobs()
    return source.documents.get()


def passages(document):
    return list(Passage.in_force().filter(document=document).order_by("position"))


def searched(member, query=QUESTION):
    """A trace that holds a real search."""
    recorder = Recorder()
    with recorder.step(Step.Kind.TOOL, SEARCH_TOOL, "", {"query": query}) as step:
        step.output = find(SEARCH_TOOL).run(step.input, Context(member, date(2026, 1, 1)))
    trace = Trace(organisation=member.organisation, member=member, input=query, status="success")
    recorder.store(trace)
    return trace
