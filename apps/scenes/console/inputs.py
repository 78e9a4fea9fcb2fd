"""A scene's examples, and the live inputs that it has recorded."""

from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.core.refusals import came_from
from apps.scenes import actions
from apps.scenes.console.forms import ExampleForm
from apps.scenes.console.lookup import scene_with
from apps.scenes.models import Recorded
from apps.scenes.outputs import varied_calls
from apps.scenes.shapes import without_secrets
from apps.traces.values import readable


class RecordedFilter(FilterSet):  # type: ignore[misc]
    failed = ChoiceFilter(label=_("Outcome"), choices=[("1", _("Failed"))], empty_label=_("All"), method="only_failed")

    def only_failed(self, rows: QuerySet[Recorded], _name: str, _value: str) -> QuerySet[Recorded]:
        return rows.exclude(cause="")


RECORDED = Listing(
    title=_("Recorded inputs"),
    columns=[
        Column(_("Input"), template="scenes/recorded_input.html"),
        Column(_("Outcome"), sort="cause", template="scenes/recorded_outcome.html"),
        Column(_("Time"), "seen_at", sort="seen_at", minor=True),
    ],
    empty=_("Live inputs are recorded once the scene is released."),
    filters=RecordedFilter,
    order="-seen_at",
    per_page=20,
    bulk=[
        Bulk(
            "example",
            _("Use as examples"),
            lambda request, row: actions.add_example(member_of(request), row.scene, row.input),
        ),
        Bulk(
            "dismiss",
            _("Dismiss"),
            lambda request, row: actions.forget_input(member_of(request), row.scene, row.id),
            confirm=_("The gate will no longer replay what is dismissed. Go on?"),
        ),
    ],
)


@allow(Role.OPERATOR)
def inputs(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    scene = scene_with(scene_id)
    context = {"scene": scene, "examples": scene.examples.all()}
    return render_list(request, RECORDED, Recorded.objects.filter(scene=scene), "scenes/inputs.html", context)


@allow(Role.OPERATOR)
def example(request: HttpRequest, scene_id: UUID, example_id: UUID | None = None) -> HttpResponse:
    """A new one may start from one of the tool's calls."""
    operator, scene = member_of(request), scene_with(scene_id)
    calls, initial = [] if example_id else varied_calls(scene.tool), {}
    if example_id:
        found = get_object_or_404(scene.examples, id=example_id)
        initial = {
            "input": readable(found.input),
            "expected": "" if found.expected is None else readable(found.expected),
        }
    elif call := next((step for step in calls if str(step.id) == request.GET.get("call")), None):
        initial = {"input": readable(without_secrets(call.output))}
    form = ExampleForm(posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            pair = form.cleaned_data["input"], form.cleaned_data["expected"]
            if example_id:
                actions.change_example(operator, scene, example_id, *pair)
            else:
                actions.add_example(operator, scene, *pair)
            return redirect("scenes:inputs", scene_id)
    return render(request, "scenes/example.html", {"scene": scene, "form": form, "calls": calls})


@allow(Role.OPERATOR)
@require_POST
def remove_example(request: HttpRequest, scene_id: UUID, example_id: UUID) -> HttpResponse:
    actions.remove_example(member_of(request), scene_with(scene_id), example_id)
    return redirect("scenes:inputs", scene_id)


@allow(Role.OPERATOR)
@require_POST
def dismiss(request: HttpRequest, scene_id: UUID, recorded_id: UUID) -> HttpResponse:
    actions.forget_input(member_of(request), scene := scene_with(scene_id), recorded_id)
    messages.success(request, _("The input is dismissed."))
    return redirect(came_from(request) or scene)
