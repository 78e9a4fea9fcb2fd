from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile
from pydantic import BaseModel

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.lists import search
from apps.evaluation.datasets import actions, files
from apps.evaluation.datasets.adding import MAX_CASES, add_cases
from apps.evaluation.datasets.entries import Directory, Entry, items_of
from apps.evaluation.datasets.history import Change, changes_in
from apps.evaluation.datasets.models import Dataset, DatasetVersion, Item
from apps.evaluation.datasets.views import NAMED, SEARCHED, all_datasets, version_of

router = Router(auth=Key(Role.OPERATOR), tags=["evaluation"])


class NewDataset(BaseModel):
    name: str
    description: str = ""
    cases: list[Entry] = Field([], max_length=actions.MAX_ITEMS)


class DatasetChange(Schema):
    name: str | None = None
    description: str | None = None


class DatasetSummary(Schema):
    id: UUID
    name: str = Field(..., validation_alias="title")
    description: str
    kind: Dataset.Kind
    version: int = Field(..., validation_alias="number")
    count: int
    updated_at: datetime


class DatasetVersionSummary(Schema):
    number: int
    count: int
    added: int
    changed: int
    removed: int
    source: str
    restores: int | None
    by_id: UUID | None
    created_at: datetime


class DatasetImport(Schema):
    version: DatasetVersionSummary
    is_new: bool
    ignored: list[str] = Field(..., description="Columns and sheets that were not read.")


class DatasetItem(Schema):
    key: UUID
    entry: dict[str, Any] = Field(..., description="As it can be sent back.")
    case_id: UUID | None
    recording_id: UUID | None

    @staticmethod
    def resolve_entry(item: Item, context: dict[str, Any]) -> dict[str, Any]:
        directory: Directory = vars(context["request"]).setdefault("directory", Directory())
        return directory.entry_of(item).model_dump(mode="json", exclude_defaults=True)


class DatasetEdit(BaseModel):
    cases: list[Entry] = Field([], max_length=actions.MAX_ITEMS, description="To add, or to put in place of items.")
    remove: list[UUID] = Field([], max_length=actions.MAX_ITEMS)
    replace: bool = Field(False, description="Remove every item that is not in `cases`.")


class ChosenCases(Schema):
    case_ids: list[UUID] = Field(..., min_length=1, max_length=MAX_CASES)


def placed(entries: list[Entry]) -> list[tuple[str, Entry]]:
    return [(_("Entry %(number)d") % {"number": number}, each) for number, each in enumerate(entries, 1)]


@router.get("/evaluation/datasets", response=list[DatasetSummary])
@paged
def list_datasets(request: HttpRequest, q: str = "") -> QuerySet[Dataset]:
    return search(all_datasets(member_of(request)), NAMED, q).order_by("-updated_at", "id")


@router.post("/evaluation/datasets", response=DatasetSummary)
def create_dataset(request: HttpRequest, body: NewDataset) -> Dataset:
    return actions.create_dataset(member_of(request), body.name, items_of(placed(body.cases), None), body.description)


@router.get("/evaluation/datasets/{dataset_id}", response=DatasetSummary)
def get_dataset(request: HttpRequest, dataset_id: UUID) -> Dataset:
    return get_object_or_404(Dataset, id=dataset_id)


@router.patch("/evaluation/datasets/{dataset_id}", response=DatasetSummary)
def rename_dataset(request: HttpRequest, dataset_id: UUID, body: DatasetChange) -> Dataset:
    dataset = get_object_or_404(Dataset, id=dataset_id)
    values = {"name": dataset.name, "description": dataset.description} | body.model_dump(exclude_none=True)
    actions.rename(member_of(request), dataset, **values)
    return dataset


@router.delete("/evaluation/datasets/{dataset_id}", response={204: None})
def delete_dataset(request: HttpRequest, dataset_id: UUID) -> Status[None]:
    actions.delete_dataset(member_of(request), get_object_or_404(Dataset, id=dataset_id))
    return Status(204, None)


@router.get("/evaluation/datasets/{dataset_id}/items", response=list[DatasetItem])
@paged
def list_dataset_items(
    request: HttpRequest, dataset_id: UUID, version: int | None = None, q: str = ""
) -> QuerySet[Item]:
    return search(version_of(dataset_id, version).items, SEARCHED, q)


@router.post("/evaluation/datasets/{dataset_id}/items", response=DatasetVersionSummary)
def edit_dataset(request: HttpRequest, dataset_id: UUID, body: DatasetEdit) -> DatasetVersion:
    """Add, change and remove items, as one version. What changes nothing gives the latest version."""
    dataset = get_object_or_404(Dataset, id=dataset_id)
    with transaction.atomic():
        actions.lock(dataset)
        items = items_of(placed(body.cases), dataset)
        return actions.change(member_of(request), dataset, items, body.remove, replace=body.replace)


@router.post("/evaluation/datasets/{dataset_id}/cases", response=DatasetVersionSummary)
def add_dataset_cases(request: HttpRequest, dataset_id: UUID, body: ChosenCases) -> DatasetVersion:
    """Returned cases, each with what its label expects."""
    return add_cases(member_of(request), get_object_or_404(Dataset, id=dataset_id), body.case_ids)


@router.post("/evaluation/datasets/{dataset_id}/imports", response=DatasetImport)
def import_dataset(
    request: HttpRequest, dataset_id: UUID, file: File[UploadedFile], replace: Form[bool] = False
) -> dict[str, Any]:
    dataset = get_object_or_404(Dataset, id=dataset_id)
    version, reading = files.import_file(member_of(request), dataset, file.name or "", file, replace)
    return {"version": version or dataset.latest, "is_new": bool(version), "ignored": reading.ignored}


@router.get("/evaluation/datasets/{dataset_id}/export")
def export_dataset(
    request: HttpRequest, dataset_id: UUID, format: Literal["xlsx", "csv", "jsonl"] = "xlsx", version: int | None = None
) -> HttpResponse:
    """Items that came from cases are masked."""
    return files.export(version_of(dataset_id, version), format)


@router.get("/evaluation/datasets/{dataset_id}/versions", response=list[DatasetVersionSummary])
@paged
def list_dataset_versions(request: HttpRequest, dataset_id: UUID) -> QuerySet[DatasetVersion]:
    return get_object_or_404(Dataset, id=dataset_id).versions.order_by("-number")


@router.get("/evaluation/datasets/{dataset_id}/versions/{number}/changes", response=list[Change])
@paged
def list_dataset_changes(request: HttpRequest, dataset_id: UUID, number: int) -> list[Change]:
    return changes_in(version_of(dataset_id, number))


@router.post("/evaluation/datasets/{dataset_id}/versions/{number}/restore", response=DatasetVersionSummary)
def restore_dataset(request: HttpRequest, dataset_id: UUID, number: int) -> DatasetVersion:
    """Makes a new version with that one's items."""
    return actions.restore(member_of(request), version_of(dataset_id, number))
