from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from django_filters import ChoiceFilter, FilterSet
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.configuration.reading import configured
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.llm.client import endpoint_for
from apps.scenes.actions import save_version
from apps.scenes.failures import Cause
from apps.scenes.models import Scene
from apps.scenes.writing import actions, library
from apps.scenes.writing.models import Lesson, Round
from apps.scenes.writing.replies import CONSTRAINT_LENGTH
from apps.scenes.writing.rounds import CODER


class LessonFilter(FilterSet):  # type: ignore[misc]
    cause = ChoiceFilter(label=_("Kind of failure"), choices=Cause.choices)


class LessonForm(forms.Form):
    constraint = forms.CharField(
        label=_("Constraint"),
        max_length=CONSTRAINT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("In words. The coder is given it for scenes with similar data."),
    )


LESSONS = Listing(
    title=_("Error library"),
    columns=[
        Column(_("Constraint"), template="scenes/writing/constraint.html"),
        Column(_("Kind of failure"), "get_cause_display", sort="cause", minor=True),
        Column(_("Cures"), "cures", sort="cures", numeric=True, minor=True),
        Column(_("Updated"), "updated_at", sort="updated_at", minor=True),
    ],
    empty=_("When a constraint cures a failing transform, it is kept here and given to the coder for similar scenes."),
    search=library.SEARCHED,
    filters=LessonFilter,
    order="-cures",
    bulk=[
        Bulk(
            "delete",
            _("Delete"),
            lambda request, lesson: library.delete(member_of(request), lesson),
            confirm=_("Delete these constraints?"),
        )
    ],
)


@allow(Role.OPERATOR)
def lessons(request: HttpRequest) -> HttpResponse:
    return render_list(request, LESSONS, library.lessons(), "scenes/writing/library.html")


@allow(Role.OPERATOR)
def lesson(request: HttpRequest, lesson_id: UUID) -> HttpResponse:
    lesson = get_object_or_404(library.lessons(), id=lesson_id)
    form = LessonForm(posted(request), initial={"constraint": lesson.constraint})
    if form.is_valid():
        with errors_on(form):
            library.reword(member_of(request), lesson, form.cleaned_data["constraint"])
            messages.success(request, _("Saved."))
            return redirect("writing:library")
    return render(request, "scenes/writing/lesson.html", {"lesson": lesson, "form": form})


@allow(Role.OPERATOR)
@require_POST
def delete_lesson(request: HttpRequest, lesson_id: UUID) -> HttpResponse:
    library.delete(member_of(request), get_object_or_404(Lesson, id=lesson_id))
    return redirect("writing:library")


@allow(Role.OPERATOR)
@require_POST
def generate(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    scene = get_object_or_404(Scene, id=scene_id)
    actions.generate(member_of(request), scene, derive="derive" in request.GET)
    return redirect(scene)


@allow(Role.OPERATOR)
@require_safe
def rounds(request: HttpRequest, scene_id: UUID) -> HttpResponse:
    """The latest job and its rounds. A page that watched it succeed is loaded again, to show the new version."""
    scene = get_object_or_404(Scene, id=scene_id)
    job = actions.jobs_of(scene).first()
    if job and job.result and "watching" in request.GET:
        return HttpResponseClientRefresh()
    context = {
        "scene": scene,
        "job": job,
        "rounds": Round.objects.filter(job=job) if job else [],
        "has_model": bool(endpoint_for(configured(scene.organisation_id).settings.models, CODER)),
    }
    return render(request, "scenes/writing/rounds.html", context)


@allow(Role.OPERATOR)
@require_POST
def keep(request: HttpRequest, round_id: UUID) -> HttpResponse:
    """A failed round may be one edit away from right."""
    round = get_object_or_404(Round.objects.select_related("scene"), id=round_id)
    note = _("From round %(number)d, which failed") % {"number": round.number}
    save_version(member_of(request), round.scene, round.code, note=note)
    return redirect(round.scene)
