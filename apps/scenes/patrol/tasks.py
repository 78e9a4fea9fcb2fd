from collections import defaultdict
from datetime import timedelta
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Organisation
from apps.core.errors import Busy, Conflict
from apps.core.punctuation import colon
from apps.jobs.actions import enqueue
from apps.jobs.models import UNFINISHED, Job, State
from apps.jobs.registry import job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.scenes.models import Render, Scene
from apps.scenes.patrol.actions import patrol
from apps.scenes.patrol.models import Alarm

KIND = "scenes.patrol"
DAILY = timedelta(days=1)
# A scene is busy with so many renders in this time.
BUSY_RENDERS, BUSY_WITHIN = 5, timedelta(minutes=10)


@job(KIND, label=_("Patrol the cards"))
def patrol_scenes(run: Run, scene_ids: list[UUID]) -> None:
    scenes = Scene.objects.filter(id__in=scene_ids).select_related("release__stable", "owner", "organisation")
    for place, scene in enumerate(scenes):
        run.progress(place / len(scene_ids))
        try:
            patrol(scene)
        except (Busy, Conflict) as problem:
            run.log(colon(scene.name, problem))


def due() -> QuerySet[Scene]:
    """The busy ones, those not patrolled for a day, and those whose alarm may now be over."""
    now = timezone.now()
    lately = Render.objects.filter(created_at__gte=now - BUSY_WITHIN).values("scene")
    busy = lately.annotate(count=Count("id")).filter(count__gte=BUSY_RENDERS).values("scene")
    since_patrol = Render.objects.filter(scene=OuterRef("id"), created_at__gt=OuterRef("watch__checked_at"))
    has_failed = Exists(since_patrol.filter(~Q(cause="") | Q(lacks_fields=True)))
    has_news = Q(Exists(since_patrol)) | ~Q(watch__version=F("release__stable__number"))
    alarms = Alarm.objects.filter(scene=OuterRef("id"), cleared_at=None)
    may_be_over = (Q(Exists(alarms)) & has_news) | Q(Exists(alarms.filter(recorded=None)))
    is_overdue = Q(watch__checked_at=None) | Q(watch__checked_at__lt=now - DAILY)
    return Scene.objects.exclude(release__stable=None).filter(Q(id__in=busy) | is_overdue | has_failed | may_be_over)


@periodic("scenes.patrol_due", every=timedelta(minutes=1))
def enqueue_due() -> None:
    """One job for an organisation, and none while its last is unfinished."""
    under_way = Job.objects.filter(kind=KIND, state__in=UNFINISHED).values("organisation")
    scenes: dict[UUID, list[UUID]] = defaultdict(list)
    for organisation_id, scene_id in due().exclude(organisation__in=under_way).values_list("organisation", "id"):
        scenes[organisation_id].append(scene_id)
    for organisation in Organisation.objects.filter(id__in=scenes):
        enqueue(patrol_scenes(scenes[organisation.id]), organisation)
    # There is one a minute, which would bury the other jobs.
    Job.objects.filter(kind=KIND, state=State.SUCCEEDED).delete()
