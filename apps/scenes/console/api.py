from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from pydantic import JsonValue

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.jobs.api import Accepted
from apps.scenes import gate
from apps.scenes.api.scenes import named
from apps.scenes.models import Recorded
from apps.scenes.outputs import varied_calls
from apps.scenes.patrol.actions import patrol
from apps.scenes.patrol.models import Alarm
from apps.scenes.shapes import without_secrets
from apps.scenes.timeline import timeline_of
from apps.scenes.writing.actions import repair
from apps.tools.statistics import Period, Statistics

router = Router(auth=Key(Role.OPERATOR), tags=["cards"])


class SceneAlarm(Schema):
    id: UUID
    version: int
    message: str
    lost: list[str] = Field(description="The fields of the input that are gone, or of another type.")
    gained: list[str]
    recorded_id: UUID | None = Field(description="The failing input, to repair from or to dismiss.")
    created_at: datetime
    cleared_at: datetime | None


class Patrolled(Schema):
    alarm: SceneAlarm | None


class RecordedCall(Schema):
    arguments: JsonValue
    output: JsonValue


@router.get("/cards/scenes/{name}/versions/{number}/gate", response=gate.Report)
def gate_report(request: HttpRequest, name: str, number: int) -> gate.Report:
    """Run the gate without releasing anything."""
    scene = named(name)
    return gate.examine(scene, get_object_or_404(scene.release.versions, number=number))


@router.post("/cards/scenes/{name}/patrol", response=Patrolled)
def patrol_scene(request: HttpRequest, name: str) -> dict[str, Alarm | None]:
    """Patrol it now. A tool that only reads is called again first."""
    return {"alarm": patrol(named(name), stale=timedelta())}


@router.get("/cards/scenes/{name}/alarms", response=list[SceneAlarm])
@paged
def list_scene_alarms(request: HttpRequest, name: str) -> QuerySet[Alarm]:
    return Alarm.objects.filter(scene=named(name)).order_by("-cleared_at")


@router.post("/cards/scenes/{name}/inputs/{input_id}/repair", response={202: Accepted})
def repair_scene(request: HttpRequest, name: str, input_id: UUID) -> Status[Accepted]:
    """The input becomes an example, and a new draft is generated."""
    scene = named(name)
    job = repair(member_of(request), scene, get_object_or_404(Recorded, scene=scene, id=input_id).input)
    return Status(202, Accepted(job_id=job.id))


@router.get("/cards/scenes/{name}/calls", response=list[RecordedCall])
@paged
def list_scene_calls(request: HttpRequest, name: str) -> list[dict[str, JsonValue]]:
    """Recent calls of the scene's tool, as varied as there are, to make examples from."""
    steps = varied_calls(named(name).tool)
    return [{"arguments": step.input, "output": without_secrets(step.output)} for step in steps]


@router.get("/cards/scenes/{name}/timeline", response=Statistics)
def scene_timeline(request: HttpRequest, name: str, period: Period = "24h") -> Statistics:
    """Renders, which are counted as `calls`, with their failures and latency, by hour or by day."""
    return timeline_of(named(name), period)
