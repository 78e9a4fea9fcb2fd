from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.agents.console import actions
from apps.agents.console.forms import SECTIONS, SavingForm
from apps.agents.console.gate import objections
from apps.agents.console.trying import TrialForm
from apps.agents.console.versions import (
    differences,
    in_force,
    latest,
    numbered,
    release_of,
    settings_of,
    starting_point,
)
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.core.punctuation import colon
from apps.core.refusals import came_from
from apps.releases.actions import GateClosed, previous
from apps.releases.models import Release, Version
from apps.traces.models import Trace

PER_PAGE = 20


@allow(Role.OPERATOR)
def edit(request: HttpRequest) -> HttpResponse:
    if (part := request.GET.get("part", "models")) not in SECTIONS:
        raise Http404
    member, section = member_of(request), SECTIONS[part]
    release, start_from = release_of(member.organisation_id), number_in(request, "from")
    version = starting_point(release, start_from)
    form = section.form(posted(request), settings_of(version), member)
    saving = SavingForm(posted(request), initial={"based_on": latest(release).number})
    if form.is_valid() and saving.is_valid():
        with errors_on(form):
            saved = actions.save_version(member, {part: form.given()}, start_from=start_from, **saving.cleaned_data)
            announce(request, saved, is_new=saved.number > latest(release).number)
            return redirect(f"{request.path}?part={part}")
        # The author has now been told of the other's version, so saving again is deliberate.
        saving = SavingForm(initial={**saving.cleaned_data, "based_on": latest(release).number})
    context = {"form": form, "saving": saving, "start_from": start_from, **frame(request, release, version, part)}
    return render(request, section.template, context)


def announce(request: HttpRequest, version: Version, is_new: bool) -> None:
    facts = {"number": version.number}
    if "publish" in request.POST:
        try:
            actions.publish_version(member_of(request), version.number)
            messages.success(request, _("Version %(number)d is published.") % facts)
        except GateClosed as refusal:
            messages.error(request, str(refusal))
    elif is_new:
        messages.success(request, _("Saved as version %(number)d. It is a draft until you publish it.") % facts)
    else:
        messages.info(request, _("That is what version %(number)d already says.") % facts)


@allow(Role.OPERATOR)
@require_safe
def versions(request: HttpRequest) -> HttpResponse:
    """Unless two are chosen, it compares a draft with the version in force, or any other with the one before."""
    release = release_of(member_of(request).organisation_id)
    new, old_number = starting_point(release, number_in(request, "new")), number_in(request, "old")
    if old_number is None:
        old_number = in_force(release).number if new == release.draft else max(new.number - 1, 0)
    old, history = numbered(release, old_number), release.versions.order_by("-number")
    rows = history.select_related("author").defer("content")
    context = {
        "page": Paginator(rows, PER_PAGE).get_page(request.GET.get("page")),
        "numbers": list(history.values_list("number", flat=True)),
        "earlier": previous(release)[-1:],
        "old": old,
        "new": new,
        "stretches": differences(old, new),
        **frame(request, release, new, "versions"),
    }
    return render(request, "assistant/versions.html", context)


@allow(Role.OPERATOR)
@require_POST
def publish(request: HttpRequest, number: int) -> HttpResponse:
    version = actions.publish_version(member_of(request), number)
    messages.success(request, _("Version %(number)d is published.") % {"number": version.number})
    return redirect(came_from(request) or "assistant:versions")


@allow(Role.OPERATOR)
@require_POST
def roll_back(request: HttpRequest) -> HttpResponse:
    version = actions.roll_back(member_of(request))
    messages.success(request, _("Version %(number)d is published.") % {"number": version.number})
    return redirect("assistant:versions")


@allow(Role.OPERATOR)
@require_POST
def trial(request: HttpRequest) -> HttpResponse:
    form = TrialForm(request.POST)
    if not form.is_valid():
        raise Problem(" ".join(colon(field.label, error) for field in form for error in field.errors))
    said = form.ask(member_of(request)).additionalOutput
    return render(request, "assistant/answer.html", {"said": said, "trace": Trace.objects.get(id=said.trace_id)})


def frame(request: HttpRequest, release: Release, version: Version, tab: str) -> dict[str, object]:
    """What every tab shows around its own content."""
    return {
        "release": release,
        "version": version,
        "objections": objections(version),
        "sections": SECTIONS,
        "tab": tab,
        "trial": TrialForm.blank(member_of(request), release, version.number),
    }


def number_in(request: HttpRequest, name: str) -> int | None:
    try:
        return forms.IntegerField(required=False).clean(request.GET.get(name))  # type: ignore[no-any-return]
    except ValidationError:
        raise Http404 from None
