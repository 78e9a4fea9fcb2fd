from threading import Event
from uuid import UUID

import pytest
from django_scopes import scope
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from apps.project import environment
from apps.project.monitoring import otlp, reporting
from apps.project.terminal import CannotStart
from apps.traces.models import Step, Trace
from tests.instance import eventually
from tests.loopback import Reply


@pytest.fixture
def collector(serve, monkeypatch):
    server = serve(allowed=False)
    server.routes["/v1/traces"] = Reply()
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", server.url)
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-key=sesame")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    reporting.export.cache_clear()
    yield server
    reporting.stop()
    reporting.export.cache_clear()


def received(collector):
    reporting.export().processor.force_flush()
    sent = [
        each for asked in collector.asked for each in ExportTraceServiceRequest.FromString(asked.body).resource_spans
    ]
    return [span for each in sent for scoped in each.scope_spans for span in scoped.spans]


def attributes(span):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes}


@pytest.mark.django_db(transaction=True)
def test_spans_are_the_stored_steps_without_their_words(collector, ask, llm, organisation):
    llm.play(("moon_made_up", {"of": "moon"}), ("reply", {"text": "The moon is round."}))
    trace_id = UUID(ask("write me a limerick on the moon")["additionalOutput"]["trace_id"])
    root, *spans = received(collector)
    with scope(organisation=organisation):
        trace, steps = Trace.objects.get(id=trace_id), list(Step.objects.filter(trace=trace_id))

    assert {span.trace_id for span in (root, *spans)} == {trace_id.bytes}
    assert (root.name, root.parent_span_id, attributes(root)["adsteward.route"]) == ("turn", b"", "policy")
    assert root.end_time_unix_nano - root.start_time_unix_nano == round(trace.duration_ms * 1e6)
    assert root.start_time_unix_nano / 1e9 <= trace.created_at.timestamp() <= root.end_time_unix_nano / 1e9 + 0.01
    numbers = {root.span_id: None} | {span.span_id: attributes(span)["adsteward.step"] for span in spans}
    assert [
        (
            numbers[span.parent_span_id],
            span.start_time_unix_nano - root.start_time_unix_nano,
            span.end_time_unix_nano - span.start_time_unix_nano,
        )
        for span in spans
    ] == [(step.parent, round(step.started_ms * 1e6), round(step.duration_ms * 1e6)) for step in steps]
    assert any(step.parent for step in steps)
    assert sum(attributes(span).get("gen_ai.usage.input_tokens", 0) for span in spans) == trace.prompt_tokens > 0
    assert "guard refused_call" in [span.name for span in spans]
    assert not any(b"moon" in asked.body for asked in collector.asked)
    assert collector.asked[0].headers["x-key"] == "sesame"


@pytest.mark.django_db(transaction=True)
def test_turns_go_on_while_the_collector_hangs(collector, ask, monkeypatch):
    thawed = Event()
    collector.routes["/v1/traces"] = lambda _asked: thawed.wait() and Reply()
    for name, value in {"BSP_MAX_QUEUE_SIZE": 2, "BSP_MAX_EXPORT_BATCH_SIZE": 1, "EXPORTER_OTLP_TIMEOUT": 600}.items():
        monkeypatch.setenv(f"OTEL_{name}", str(value))
    try:
        assert ask("昨天花了多少").rows
        eventually(lambda: collector.asked)
        assert ask("前天花了多少").rows
        assert len(collector.asked) == 1
    finally:
        thawed.set()


def test_a_ratio_samples_that_share_of_traces(collector, monkeypatch):
    monkeypatch.setenv("OTEL_TRACES_SAMPLER", "traceidratio")
    monkeypatch.setenv("OTEL_TRACES_SAMPLER_ARG", "0.25")
    for number in range(16):
        trace = Trace(id=UUID(int=number << 58 | 1, version=4), status="failed", duration_ms=1)
        reporting.export().send(trace, [], 1)
    assert [span.status.code == span.status.STATUS_CODE_ERROR for span in received(collector)] == [True] * 4


@pytest.mark.parametrize(
    "off", [{"OTEL_EXPORTER_OTLP_ENDPOINT": ""}, {"OTEL_SDK_DISABLED": "true"}, {"OTEL_TRACES_EXPORTER": "none"}]
)
def test_it_is_off_unless_asked_for(collector, monkeypatch, off):
    monkeypatch.setenv(*next(iter(off.items())))
    assert reporting.export() is None


@pytest.mark.parametrize(
    ("variable", "value", "told"),
    [
        ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "collector:4318", "TRACES_ENDPOINT must be like"),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc", "must be http/protobuf"),
        ("OTEL_SERVICE_NAME", "ads", r"not installed.*\[otel\]"),
        ("ADSTEWARD_METRICS_TOKEN", "short", "at least 16"),
        ("ADSTEWARD_WORKER_METRICS", "127.0.0.1:9100", "ADSTEWARD_METRICS_TOKEN must be set"),
    ],
)
def test_a_mistaken_variable_is_named(monkeypatch, variable, value, told):
    monkeypatch.setattr(otlp, "PACKAGES", ["not-installed"])
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:4318")
    monkeypatch.setenv(variable, value)
    with pytest.raises(CannotStart, match=told):
        environment.check()
