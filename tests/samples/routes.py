from django.core.files.uploadedfile import SimpleUploadedFile

from apps.tools.actions import create_tool
from apps.tools.definition import define
from apps.tools.models import Registration, Sample
from tests.routes import OPERATORS, Route
from tests.tools.fixtures import ECHO
from tests.traces.routes import trace


def sampled(owner):
    return Registration.objects.filter(name="sampled").first() or create_tool(
        owner, "sampled", define({"kind": "python", "code": ECHO}), samples={Sample.Kind.POSITIVE: ["查询余额"]}
    )


def by_id(owner):
    return {"tool_id": sampled(owner).pk}


def by_name(owner):
    return {"name": sampled(owner).name}


def sample(owner):
    return {"sample_id": sampled(owner).samples.get().pk}


ROUTES = {
    "samples:list": Route(OPERATORS),
    "samples:import": Route(OPERATORS),
    "samples:download": Route(OPERATORS),
    "samples:approve_all": Route(OPERATORS),
    "samples:reject_all": Route(OPERATORS),
    "samples:from_trace": Route(OPERATORS, trace),
    "samples:edit": Route(OPERATORS, sample),
    "samples:of_tool": Route(OPERATORS, by_id),
    "samples:generate": Route(OPERATORS, by_id),
    "POST /tools/{name}/samples": Route(OPERATORS, by_name, data={"texts": ["还有多少钱"]}),
    "POST /tools/{name}/samples/augment": Route(OPERATORS, by_name, data={"count": 1}),
    "GET /tool-samples": Route(OPERATORS),
    "GET /tool-samples/export": Route(OPERATORS),
    "POST /tool-samples/imports": Route(OPERATORS, data={"file": SimpleUploadedFile("a.csv", b"question\n")}),
    "POST /tool-samples/batch": Route(OPERATORS, data={"action": "delete", "ids": ["0" * 32]}),
    "GET /tool-samples/{sample_id}": Route(OPERATORS, sample),
    "PATCH /tool-samples/{sample_id}": Route(OPERATORS, sample, data={"kind": "negative"}),
    "DELETE /tool-samples/{sample_id}": Route(OPERATORS, sample),
    "GET /traces/{trace_id}/samples": Route(OPERATORS, trace),
    "POST /traces/{trace_id}/samples": Route(
        OPERATORS, trace, data=lambda owner: {"tool": sampled(owner).name, "kind": "positive"}
    ),
}
