from dataclasses import dataclass

from apps.tools.definition import Auth, Definition


@dataclass(frozen=True)
class Operation:
    # Such as "GET /pets/{id}".
    key: str
    name: str
    method: str
    # As written under `paths`.
    path: str
    summary: str
    tags: list[str]
    deprecated: bool
    definition: Definition


@dataclass(frozen=True)
class Skipped:
    key: str
    reason: str


@dataclass(frozen=True)
class Document:
    title: str
    base_url: str
    # What most operations ask for. Each definition has its own.
    auth: Auth
    operations: list[Operation]
    skipped: list[Skipped]
