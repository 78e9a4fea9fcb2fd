from typing import Any, Literal
from uuid import UUID

from ninja import Field, Schema

from apps.protocols.models import Artifact, Step, Task

INT32 = 2**31 - 1


class Asking(Schema):
    """The body of a task or of a step."""

    input: str | None = None
    additional_input: dict[str, Any] | None = None


class Page(Schema):
    current_page: int = Field(1, ge=1, le=INT32)
    page_size: int = Field(10, ge=1, le=INT32)


class Pagination(Page):
    total_items: int
    total_pages: int


class ArtifactOut(Schema):
    artifact_id: UUID = Field(alias="id")
    agent_created: bool
    file_name: str
    relative_path: str | None
    # Ours: the import that an uploaded ad report became.
    import_id: UUID | None = Field(alias="source_id")

    @staticmethod
    def resolve_agent_created(artifact: Artifact) -> bool:
        return artifact.step_id is not None

    @staticmethod
    def resolve_relative_path(artifact: Artifact) -> str | None:
        return artifact.relative_path or None


class Asked(Schema):
    input: str | None
    additional_input: dict[str, Any]
    artifacts: list[ArtifactOut]

    @staticmethod
    def resolve_input(asked: Task | Step) -> str | None:
        return asked.input or None


class TaskOut(Asked):
    task_id: UUID = Field(alias="id")


class StepOut(Asked):
    task_id: UUID
    step_id: UUID = Field(alias="id")
    name: str = Field(alias="turn.input")
    output: str
    additional_output: dict[str, Any]
    # A step is a whole turn. Clients send empty steps until one is the last, and each would only ask again.
    status: Literal["completed"] = "completed"
    is_last: bool = True


class Tasks(Schema):
    tasks: list[TaskOut]
    pagination: Pagination


class Steps(Schema):
    steps: list[StepOut]
    pagination: Pagination


class Artifacts(Schema):
    artifacts: list[ArtifactOut]
    pagination: Pagination
