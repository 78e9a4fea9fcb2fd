from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.accounts import audit
from apps.accounts.notices import notify_owner
from apps.core.errors import Conflict, Problem
from apps.scenes import recording
from apps.scenes.models import Recorded, Scene
from apps.scenes.outputs import calls_of
from apps.scenes.patrol import signals
from apps.scenes.patrol.models import Alarm, Watch
from apps.scenes.patrol.symptoms import Symptom, symptom_of
from apps.scenes.program import Program
from apps.scenes.shapes import without_secrets
from apps.tools import direct
from apps.tools.models import Registration
from apps.tools.registry import find

INPUTS, KNOWN = 5, 20
# A tool that has not been called for so long is asked again. It is under a day, so that each daily patrol asks.
STALE = timedelta(hours=20)
# Trouble that comes back within this time is the same trouble, of which the owner has been told.
RELAPSE = timedelta(hours=24)


def open_alarm(scene: Scene) -> Alarm | None:
    return Alarm.objects.filter(scene=scene, cleared_at=None).select_related("recorded").first()


def patrol(scene: Scene, stale: timedelta = STALE) -> Alarm | None:
    """Try the stable version on the latest inputs, and give the alarm that then stands."""
    if not (version := scene.release.stable):
        raise Conflict(_("It is not published."))
    watch, _is_new = Watch.objects.get_or_create(scene=scene, organisation_id=scene.organisation_id)
    ask_again(scene, stale)
    began, alarm = timezone.now(), open_alarm(scene)
    inputs = latest_inputs(scene, watch.checked_at)
    # With nothing new the verdict stands, unless the code has changed, or the alarm's input has been dismissed.
    if not inputs and watch.version != version.number:
        inputs = latest_inputs(scene, None)[:1]
    elif not inputs and alarm and alarm.recorded:
        Watch.objects.filter(id=watch.id).update(checked_at=began)
        return alarm
    program, known = Program.model_validate(version.content), known_inputs(scene, version.published_at)
    symptom = next(filter(None, (symptom_of(program, data, known) for data in inputs)), None)
    with transaction.atomic():
        if not Watch.objects.select_for_update().filter(id=watch.id).first():
            return None
        alarm = raise_alarm(scene, version.number, symptom) if symptom else None
        if not alarm:
            clear_alarm(scene)
        # After recording the failing input, which would otherwise count as new next time.
        Watch.objects.filter(id=watch.id).update(checked_at=timezone.now() if alarm else began, version=version.number)
    return alarm


def ask_again(scene: Scene, stale: timedelta) -> None:
    """Repeat an idle tool's last call as the scene's owner, so that a change is seen before a user meets it."""
    owner = scene.owner
    last = calls_of(scene.tool).first() if scene.tool and scene.sort.is_drawn else None
    if not (last and owner and owner.is_active and owner.is_operator) or timezone.now() - last.trace.created_at < stale:
        return
    # A tool that is offline, or an account that is gone, has given no output to judge.
    with suppress(Problem, Http404):
        tool = find(scene.tool)
        # A built-in tool changes only with the platform, and an agent's call would cost a model's time.
        if tool.version and not (tool.writes or tool.is_agent):
            direct.try_tool(owner, tool, last.input or {}, last.trace.context.get("account_id"), confirmed=False)


def latest_inputs(scene: Scene, since: datetime | None) -> list[JsonValue]:
    """The newest first: what the tool returned, and what was sent to be rendered."""
    recorded = Recorded.objects.filter(scene=scene).order_by("-seen_at").values_list("seen_at", "input")
    found = list(recorded[:INPUTS])
    if scene.tool and scene.sort.is_drawn:
        calls = calls_of(scene.tool)
        # An operator's trial of a draft is not what users get.
        tool = Registration.objects.filter(name=scene.tool).select_related("release__latest").first()
        if tool and tool.release and tool.release.draft and tool.release.draft.id != tool.release.canary_id:
            calls = calls.exclude(trace__versions__contains={f"tool:{scene.tool}": tool.release.draft.number})
        found += calls.values_list("trace__created_at", "output")[:INPUTS]
    found.sort(key=lambda each: each[0], reverse=True)
    return [without_secrets(data) for at, data in found[:INPUTS] if not since or at > since]


def known_inputs(scene: Scene, published_at: datetime | None) -> list[JsonValue]:
    """What the version was approved for: the examples, and the inputs recorded before its release."""
    earlier = Recorded.objects.filter(scene=scene, cause="", created_at__lt=published_at or timezone.now())
    # A card that went blank did not fail, so its input was recorded as a good one.
    earlier = earlier.exclude(shape__in=Recorded.objects.filter(scene=scene).exclude(cause="").values("shape"))
    one_a_shape = earlier.order_by("shape").distinct("shape")
    return [*scene.examples.values_list("input", flat=True), *one_a_shape.values_list("input", flat=True)[:KNOWN]]


def raise_alarm(scene: Scene, version: int, symptom: Symptom) -> Alarm:
    standing = open_alarm(scene)
    recent = Alarm.objects.filter(scene=scene, version=version, cleared_at__gt=timezone.now() - RELAPSE)
    relapsed = None if standing else recent.filter(lost=symptom.lost).order_by("-created_at").first()
    alarm = standing or relapsed or Alarm(organisation_id=scene.organisation_id, scene=scene)
    alarm.recorded = kept(scene, version, symptom)
    alarm.version, alarm.message, alarm.cleared_at = version, str(symptom.failure), None
    alarm.lost, alarm.gained = symptom.lost, symptom.gained
    alarm.save()
    if not standing:
        audit.record(scene.organisation, "scene.alarm", scene, version=version, lost=alarm.lost)
        signals.raised.send(Alarm, alarm=alarm)
    if not (standing or relapsed):
        tell_owner(scene, alarm)
    return alarm


def kept(scene: Scene, version: int, symptom: Symptom) -> Recorded | None:
    """As a failed input, which the gate will always replay and a repair can start from."""
    since = timezone.now()
    recording.record(scene.organisation_id, scene.id, symptom.input, symptom.failure, version)
    return Recorded.objects.filter(scene=scene, seen_at__gte=since).exclude(cause="").order_by("seen_at").first()


def clear_alarm(scene: Scene) -> None:
    if alarm := open_alarm(scene):
        alarm.cleared_at = timezone.now()
        alarm.save(update_fields=["cleared_at"])
        audit.record(scene.organisation, "scene.clear_alarm", scene)
        signals.cleared.send(Alarm, alarm=alarm)


def tell_owner(scene: Scene, alarm: Alarm) -> None:
    facts, url = {"name": scene.name, "trouble": alarm.message}, scene.get_absolute_url()
    notify_owner(scene.owner_id, lambda: _("The patrol found trouble with the card %(name)s. %(trouble)s") % facts, url)
