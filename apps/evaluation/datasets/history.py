"""What a version changed."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from apps.evaluation.datasets.columns import LABELS, text_of
from apps.evaluation.datasets.entries import Directory
from apps.evaluation.datasets.models import DatasetVersion, Item


@dataclass(frozen=True)
class Difference:
    field: str
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Change:
    key: UUID
    question: str
    kind: Literal["added", "changed", "removed"]
    differences: list[Difference]


def changes_in(version: DatasetVersion) -> list[Change]:
    rows, directory = Item.objects.filter(dataset=version.dataset_id), Directory()
    old = {each.key: each for each in rows.filter(until=version.number)}
    new = {each.key: each for each in rows.filter(since=version.number)}

    def change(item: Item) -> Change:
        if not (item.key in old and item.key in new):
            return Change(item.key, item.question, "added" if item.key in new else "removed", [])
        before, after = (cells_of(each[item.key], directory) for each in (old, new))
        differing = [name for name in LABELS if before[name] != after[name]]
        differences = [Difference(name, str(LABELS[name]), before[name], after[name]) for name in differing]
        return Change(item.key, item.question, "changed", differences)

    return [change(each) for each in (old | new).values()]


def cells_of(item: Item, directory: Directory) -> dict[str, str]:
    said = directory.entry_of(item).model_dump(mode="json", exclude_defaults=True)
    return {name: text_of(name, said.get(name)) for name in LABELS}
