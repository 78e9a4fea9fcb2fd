from apps.traces.models import Step, Trace
from apps.traces.recorder import Recorder


def record(member, input="spend yesterday", output=None, duration_ms=None, **fields):
    """Store a trace in which an agent calls one tool."""
    recorder = Recorder()
    with (
        recorder.step(Step.Kind.AGENT, "data_agent", "", {"rawInput": input}),
        recorder.step(Step.Kind.TOOL, "query", "Reading", {"metric": "spend"}) as step,
    ):
        step.output = output
    trace = Trace(organisation=member.organisation, member=member, input=input, **{"status": "success"} | fields)
    recorder.store(trace)
    if duration_ms is not None:
        trace.duration_ms = duration_ms
        trace.save()
    return trace
