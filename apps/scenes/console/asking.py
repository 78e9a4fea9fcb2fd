"""The list of scenes, asking for one, and changing what was asked."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, Func, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.scenes import actions
from apps.scenes.console.forms import NewSceneForm, SettingsForm
from apps.scenes.console.lookup import RELATED, scene_with
from apps.scenes.kinds import OWN, kind_choices
from apps.scenes.models import Render, Scene
from apps.scenes.patrol.models import Alarm
from apps.scenes.writing.actions import generate
from apps.tools.statistics import PERIODS
from apps.traces.values import readable


class SceneFilter(FilterSet):  # type: ignore[misc]
    kind = ChoiceFilter(label=_("Kind"), choices=kind_choices, empty_label=_("All"))
    is_alarmed = ChoiceFilter(
        label=_("Patrol"), choices=[("1", _("In trouble")), ("0", _("No trouble"))], empty_label=_("All")
    )


SCENES = Listing(
    title=_("Cards"),
    columns=[
        Column(_("Scene"), sort="name", template="scenes/name.html"),
        Column(_("Kind"), sort="kind", template="scenes/kind.html", minor=True),
        Column(_("Tool"), "tool", sort="tool", minor=True),
        Column(_("State"), template="scenes/state.html"),
        Column(_("Renders in 24 hours"), "render_count", sort="render_count", numeric=True, minor=True),
        Column(_("Changed"), "updated_at", sort="updated_at", minor=True),
    ],
    empty=_("A scene turns a tool's result into a card. Ask for one in words, and release it in minutes."),
    search=["name", "tool", "requirement"],
    filters=SceneFilter,
    order="-updated_at",
    bulk=[
        Bulk(
            "delete",
            _("Delete"),
            lambda request, row: actions.delete_scene(member_of(request), row),
            confirm=_("Delete these scenes, with their versions?"),
        )
    ],
)


@allow(Role.OPERATOR)
def scenes(request: HttpRequest) -> HttpResponse:
    renders = Render.objects.filter(scene=OuterRef("id"), created_at__gte=PERIODS["24h"].starts()[0], stood_in=False)
    rows = Scene.objects.select_related(*RELATED).annotate(
        render_count=Subquery(renders.values(count=Func("id", function="count"))),
        is_alarmed=Exists(Alarm.objects.filter(scene=OuterRef("id"), cleared_at=None)),
    )
    return render_list(request, SCENES, rows, "scenes/list.html")


@allow(Role.OPERATOR)
def new(request: HttpRequest) -> HttpResponse:
    operator, tool = member_of(request), request.GET.get("tool", "")
    form = NewSceneForm(operator, posted(request), initial={"tool": tool, "name": tool})
    if form.is_valid():
        with errors_on(form), transaction.atomic():
            scene = actions.create_scene(operator, form.cleaned_data["name"], examples=form.examples, **form.asked)
            generate(operator, scene)
            return redirect(scene)
    return render(request, "scenes/new.html", {"form": form})


@allow(Role.OPERATOR)
@require_safe
def of_tool(request: HttpRequest) -> HttpResponse:
    """For a tool's page, which knows nothing of scenes."""
    tool = request.GET.get("tool", "")
    scene = Scene.objects.filter(tool=tool).exclude(kind=OWN).first() if tool else None
    return redirect(scene or f"{reverse('scenes:new')}?{urlencode({'tool': tool})}")


@allow(Role.OPERATOR)
def settings(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    operator, scene = member_of(request), scene_with(scene_id)
    initial = {
        "kind": scene.kind,
        "tool": scene.tool,
        "requirement": scene.requirement,
        "schema": "" if scene.sort.is_drawn else readable(scene.schema),
        "required": "\n".join(scene.required),
        "owner": scene.owner_id or operator.id,
    }
    form = SettingsForm(operator, posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            owner = Member.objects.get(id=form.cleaned_data["owner"])
            actions.edit_scene(operator, scene, owner=owner, **form.asked)
            messages.success(request, _("Saved."))
            return redirect(scene)
    return render(request, "scenes/settings.html", {"scene": scene, "form": form})


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    actions.delete_scene(member_of(request), scene := scene_with(scene_id))
    messages.success(request, _("%(name)s was deleted.") % {"name": scene.name})
    return redirect("scenes:list")
