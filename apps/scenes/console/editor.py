"""Transforms beside their live preview."""

from itertools import count
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Conflict, Problem
from apps.core.forms import errors_on, posted
from apps.core.refusals import explain
from apps.releases.history import numbered
from apps.scenes import actions, engine
from apps.scenes.console.forms import EditorForm, JsonField
from apps.scenes.console.lookup import scene_with
from apps.scenes.console.previews import Preview
from apps.scenes.models import Recorded, Scene
from apps.scenes.program import MAIN
from apps.traces.values import readable

STARTER = 'def transform(data):\n    return {"blocks": [{"type": "text", "text": str(data)}]}\n'
OWN_STARTER = "def transform(data):\n    return data\n"
INPUTS = 10


@allow(Role.OPERATOR)
def edit(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    scene = scene_with(scene_id)
    latest, starter = scene.release.latest, STARTER if scene.sort.is_drawn else OWN_STARTER
    version = numbered(scene.release, request.GET.get("version")) or latest
    transforms = version.content["transforms"] if version else {MAIN: starter}
    form = EditorForm(posted(request), transforms, initial={"based_on": latest.number if latest else 0})
    if "add" in request.POST:
        name = next(name for place in count(2) if (name := f"other_{place}") not in dict(form.transforms))
        form.transforms += [(name, starter)] if form.has_room else []
    elif place := request.POST.get("remove"):
        form.transforms = [each for index, each in enumerate(form.transforms, 1) if str(index) != place]
    elif form.is_valid():
        with errors_on(form):
            return save(request, scene, form)
    failed_first = Recorded.objects.filter(scene=scene).defer("input").order_by("-cause", "-seen_at")
    context = {
        "scene": scene,
        "form": form,
        "examples": scene.examples.only("id", "scene"),
        "recorded": sorted(failed_first, key=lambda each: str(each.id) != request.GET.get("input"))[:INPUTS],
        "chosen": request.POST.get("input") or request.GET.get("input", ""),
        "limits": engine.LIMITS,
    }
    return render(request, "scenes/editor.html", context)


def save(request: HttpRequest, scene: Scene, form: EditorForm) -> HttpResponse:
    try:
        version = actions.save_version(member_of(request), scene, dict(form.transforms), **form.cleaned_data)
    except Conflict:
        # Having been told of the other's version, the author may save over it.
        form.data = {**request.POST.dict(), "based_on": scene.release.latest and scene.release.latest.number}
        raise
    if "release" in request.POST:
        return redirect(f"{reverse('scenes:release', args=[scene.id])}?version={version.number}")
    messages.success(request, _("Version %(number)d is saved.") % {"number": version.number})
    return redirect("scenes:edit", scene.id)


@allow(Role.OPERATOR)
@require_POST
def preview(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    scene, form = scene_with(scene_id), EditorForm(request.POST, {})
    try:
        if not form.is_valid():
            raise ValidationError(list(form.non_field_errors()))
        actions.check_code(code := dict(form.transforms))
        data, expected = chosen_input(request, scene)
        context = {"preview": Preview.of(scene.program(code), data, expected), "input": readable(data)}
    except (Problem, ValidationError) as error:
        return render(request, "scenes/preview.html", {"refusal": explain(error)[1]})
    return render(request, "scenes/preview.html", context)


def chosen_input(request: HttpRequest, scene: Scene) -> actions.Pair:
    if not (chosen := request.POST.get("input")):
        actions.check_input(data := JsonField(required=False).clean(request.POST.get("typed")))
        return data, None
    if example := scene.examples.filter(id=chosen).first():
        return example.input, example.expected
    return get_object_or_404(Recorded, scene=scene, id=chosen).input, None
