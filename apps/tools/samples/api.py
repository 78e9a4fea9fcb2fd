from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile
from pydantic import ConfigDict

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.lists import search
from apps.jobs.api import Accepted
from apps.llm.chores import model_for_chores
from apps.tools.api.lookup import named
from apps.tools.models import Sample
from apps.tools.samples import actions, files, tracing
from apps.tools.samples.augmenting import MAX_COUNT, augment
from apps.tools.samples.models import MAX_SAMPLES
from apps.tools.samples.sheets.importing import Imported, import_sheet
from apps.tools.samples.tasks import start_composing

router = Router(auth=Key(Role.OPERATOR), tags=["tool samples"])


class Strict(Schema):
    model_config = ConfigDict(extra="forbid")


class NewSamples(Strict):
    kind: Sample.Kind = Sample.Kind.POSITIVE
    texts: list[str] = Field(min_length=1)
    move: bool = Field(False, description="Move a question that the tool has under another kind.")


class SampleChange(Strict):
    text: str | None = None
    kind: Sample.Kind | None = None


class SampleBatch(Strict):
    action: Literal["approve", "reject", "delete"]
    ids: list[UUID] = Field(min_length=1, max_length=MAX_SAMPLES)


class Augmentation(Strict):
    count: int = Field(default=20, ge=1, le=MAX_COUNT)
    seed_ids: list[UUID] = Field(
        default=[], max_length=MAX_SAMPLES, description="By default the approved positive samples."
    )
    method: Literal["model", "variation"] | None = Field(
        default=None, description="By default the model, if there is one."
    )


class SampleFromTrace(Strict):
    tool: str
    kind: Sample.Kind


class SampleItem(Schema):
    id: UUID
    tool: str = Field(alias="tool.name")
    kind: Sample.Kind
    text: str
    origin: Sample.Origin
    generated: bool = Field(alias="is_generated")
    approved: bool
    trace_id: UUID | None
    created_at: datetime


class StoredSamples(Schema):
    added: list[SampleItem]
    moved: list[SampleItem]
    present: list[SampleItem]
    other_kind: list[SampleItem] = Field(description="The tool has these under another kind, and there they stay.")


class GeneratedSamples(Schema):
    items: list[SampleItem]
    count: int


class SampleCount(Schema):
    count: int


class SampleOffer(Schema):
    tool: str
    called: bool
    score: float | None = Field(description="What recall gave it in that turn.")
    sample: SampleItem | None = Field(description="The question, if the tool has it already.")


def sample_at(sample_id: UUID) -> Sample:
    return get_object_or_404(Sample.objects.select_related("tool"), id=sample_id)


@router.post("/tools/{name}/samples", response=StoredSamples)
def add_samples(request: HttpRequest, name: str, body: NewSamples) -> actions.Stored:
    return actions.store(member_of(request), actions.drafts(named(request, name), body.kind, body.texts), body.move)


@router.post("/tools/{name}/samples/augment", response={200: GeneratedSamples, 202: Accepted})
def augment_samples(request: HttpRequest, name: str, body: Augmentation = Augmentation()) -> Status[object]:  # noqa: B008
    """They are of the seeds' kind, and wait for approval. There may be fewer than `count`. A model's come by a job."""
    member, tool = member_of(request), named(request, name)
    if body.method == "model" or (not body.method and model_for_chores(member.organisation_id)):
        return Status(202, Accepted(job_id=start_composing(member, tool, body.count, body.seed_ids).id))
    made = augment(member, tool, body.count, body.seed_ids)
    return Status(200, {"items": made, "count": len(made)})


@router.get("/tool-samples", response=list[SampleItem])
@paged
def list_samples(
    request: HttpRequest,
    tool: str = "",
    q: str = "",
    kind: Sample.Kind | None = None,
    origin: Sample.Origin | None = None,
    approved: bool | None = None,
) -> QuerySet[Sample]:
    wanted = {"tool": named(request, tool) if tool else None, "kind": kind, "origin": origin, "approved": approved}
    rows = Sample.objects.filter(**{key: each for key, each in wanted.items() if each is not None})
    return search(rows.select_related("tool"), ["text"], q).order_by("created_at", "id")


@router.post("/tool-samples/imports", response=Imported)
def import_samples(
    request: HttpRequest, file: File[UploadedFile], tool: Form[str] = "", kind: Form[Sample.Kind] = Sample.Kind.POSITIVE
) -> Imported:
    """Without `tool`, the sheet must name the tools. `kind` is for a sheet that names none."""
    return import_sheet(member_of(request), file.name or "", file, named(request, tool) if tool else None, kind)


@router.get("/tool-samples/export")
def export_samples(
    request: HttpRequest, format: Literal["csv", "xlsx", "training", "evaluation"] = "training", tool: str = ""
) -> HttpResponse:
    """`training` and `evaluation` are JSONL for fine-tuning. A sheet holds every sample, and imports back."""
    return files.download(member_of(request), named(request, tool) if tool else None, format)


@router.post("/tool-samples/batch", response=SampleCount)
def act_on_samples(request: HttpRequest, body: SampleBatch) -> SampleCount:
    """Gives how many it changed. Only samples that wait for approval can be approved or rejected."""
    action = {"approve": actions.approve_samples, "reject": actions.reject_samples, "delete": actions.delete_samples}
    return SampleCount(count=action[body.action](member_of(request), Sample.objects.filter(id__in=body.ids)))


@router.get("/tool-samples/{uuid:sample_id}", response=SampleItem)
def get_sample(request: HttpRequest, sample_id: UUID) -> Sample:
    return sample_at(sample_id)


@router.patch("/tool-samples/{uuid:sample_id}", response=SampleItem)
def change_sample(request: HttpRequest, sample_id: UUID, body: SampleChange) -> Sample:
    """A 409 when the tool has the new text already."""
    return actions.change_sample(member_of(request), sample_at(sample_id), body.text, body.kind)


@router.delete("/tool-samples/{uuid:sample_id}", response={204: None})
def delete_sample(request: HttpRequest, sample_id: UUID) -> Status[None]:
    actions.delete_samples(member_of(request), Sample.objects.filter(id=sample_at(sample_id).id))
    return Status(204, None)


@router.get("/traces/{trace_id}/samples", response=list[SampleOffer])
@paged
def list_sample_offers(request: HttpRequest, trace_id: UUID) -> list[tracing.Offer]:
    """The tools that the turn called or recalled, and any other that has its question."""
    return tracing.offers_for(get_object_or_404(tracing.turns(), id=trace_id))


@router.post("/traces/{trace_id}/samples", response=StoredSamples)
def add_sample_from_trace(request: HttpRequest, trace_id: UUID, body: SampleFromTrace) -> actions.Stored:
    """If the tool has the question under another kind, it is moved."""
    trace = get_object_or_404(tracing.turns(), id=trace_id)
    return actions.put_sample(member_of(request), named(request, body.tool), body.kind, trace.input, trace)
