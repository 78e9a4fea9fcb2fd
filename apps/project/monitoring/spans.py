"""A stored trace as OpenTelemetry's spans: names, times and counts, and nothing that was asked or answered."""

from collections.abc import Sequence
from importlib.metadata import version
from threading import Thread
from typing import Any

from opentelemetry import trace as otel
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.util.instrumentation import InstrumentationScope

from apps.traces.disclosure import is_refused_call, withheld
from apps.traces.models import Status, Step, Trace

SCOPE = InstrumentationScope("adsteward", version("adsteward"))
LAST_SEND_SECONDS = 1


class Export:
    """Spans wait in a bounded queue, which a thread sends. When it is full, the oldest are dropped."""

    def __init__(self) -> None:
        ours = Resource.create({"service.name": SCOPE.name, "service.version": str(SCOPE.version)})
        self.resource = ours.merge(OTELResourceDetector().detect())
        self.sampler = TracerProvider(shutdown_on_exit=False).sampler
        self.processor = BatchSpanProcessor(OTLPSpanExporter())

    def send(self, trace: Trace, steps: Sequence[Step], began_ns: int) -> None:
        # A ratio is decided by the low 64 bits, of which a UUID's first two are fixed.
        decision = self.sampler.should_sample(None, trace.id.int << 2, trace.origin).decision
        if not decision.is_sampled():  # type: ignore[no-untyped-call]
            return

        def context(number: int) -> otel.SpanContext:
            span_id = (trace.id.int + number) % 2**64
            return otel.SpanContext(trace.id.int, span_id, False, otel.TraceFlags(otel.TraceFlags.SAMPLED))

        def emit(name: str, row: Trace | Step, started_ms: float, attributes: dict[str, Any]) -> None:
            start, has_failed = began_ns + round(started_ms * 1e6), row.status == Status.FAILED
            span = ReadableSpan(
                name,
                context(row.number if isinstance(row, Step) else 0),
                context(row.parent or 0) if isinstance(row, Step) else None,
                self.resource,
                {"adsteward.status": str(row.status), **attributes},
                status=otel.Status(otel.StatusCode.ERROR if has_failed else otel.StatusCode.UNSET),
                start_time=start,
                end_time=start + round(row.duration_ms * 1e6),
                instrumentation_scope=SCOPE,
            )
            self.processor.on_end(span)

        whole = {"adsteward.route": str(trace.route), "adsteward.organisation_id": str(trace.organisation_id)}
        emit(str(trace.origin), trace, 0, whole)
        for step in steps:
            name = withheld(step).name if is_refused_call(step) else step.name
            emit(f"{step.kind} {name}", step, step.started_ms, attributes_of(step))

    def close(self) -> None:
        """A dead collector must not hold up the end of the process."""
        sending = Thread(target=self.processor.shutdown, name="last-spans", daemon=True)
        sending.start()
        sending.join(LAST_SEND_SECONDS)


def attributes_of(step: Step) -> dict[str, Any]:
    attributes: dict[str, Any] = {"adsteward.step": step.number}
    if step.kind == Step.Kind.TOOL:
        attributes |= {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": step.name}
    if usage := step.usage:
        attributes |= {
            "gen_ai.operation.name": "chat",
            "gen_ai.request.model": (step.input or {}).get("endpoint", {}).get("model", ""),
            "gen_ai.usage.input_tokens": usage["prompt_tokens"],
            "gen_ai.usage.output_tokens": usage["output_tokens"],
            "adsteward.cost": float(usage["cost"]),
        }
    return attributes
