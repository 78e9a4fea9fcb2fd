"""A tool's first tab, and trying it there."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Problem
from apps.tools import confirmations, direct
from apps.tools.agents import CONTROLLER
from apps.tools.checking import Schema
from apps.tools.context import VARIABLES
from apps.tools.definition import Definition
from apps.tools.direct import Outcome
from apps.tools.forms.schemas import TYPES, editable, element_of, opened, type_of
from apps.tools.forms.trial import TrialForm
from apps.tools.guards import is_resting
from apps.tools.inputs import as_text, properties_of
from apps.tools.models import Sample
from apps.tools.registry import registrations, tool_at
from apps.tools.usage import uses_of
from apps.tools.views.lookup import tool_with, version_numbered
from apps.traces.values import duration, readable


@allow(Role.OPERATOR)
@require_safe
def overview(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    tool = tool_with(tool_id)
    shown = tool_at(tool)
    context = {
        "tool": tool,
        "shown": shown,
        "inputs": fields_of(shown.parameters),
        "outputs": fields_of(shown.output),
        "uses": uses_of(tool),
        "is_offered": CONTROLLER in tool.tags,
        "has_samples": tool.samples.filter(kind=Sample.Kind.POSITIVE, approved=True).exists(),
        "trial": TrialForm(member_of(request), shown.parameters),
    }
    if tool.release and (version := tool.release.stable or tool.release.latest):
        definition = Definition.model_validate(version.content)
        context |= {
            "definition": definition,
            "filled": [(name, VARIABLES[variable]) for name, variable in definition.context.items()]
            + [(name, as_text(value)) for name, value in definition.constants.items()],
            "lacks_credential": definition.auth.type != "none" and definition.origin not in tool.sealed,
            "is_resting": is_resting(tool, version.number),
            "numbers": tool.release.versions.order_by("-number").values_list("number", flat=True),
        }
    return render(request, "tools/overview.html", context)


def fields_of(schema: Schema) -> list[dict[str, object]]:
    holder = element_of(opened(editable(schema), schema), schema)
    return [
        {
            "name": name,
            "type": TYPES[type_of(each)],
            "required": name in holder.get("required", ()),
            "about": each.get("description") or each.get("title", ""),
        }
        for name, each in properties_of({**schema, **holder}).items()
    ]


@allow(Role.OPERATOR)
@require_safe
def by_name(request: HttpRequest) -> HttpResponse:
    """For traces and code, which know a tool only by its name."""
    name = request.GET.get("name", "")
    if tool := registrations(member_of(request).organisation_id).filter(name=name).first():
        return redirect(tool)
    messages.warning(request, _("There is no tool named %(name)s.") % {"name": name[:64]})
    return redirect("tools:list")


@allow(Role.OPERATOR)
@require_POST
def trial(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    """Runs it, or with `do=inputs` draws the form of another version."""
    operator, registration = member_of(request), tool_with(tool_id)
    tool = tool_at(registration, version_numbered(registration, request.POST.get("version")))
    form = TrialForm(operator, tool.parameters, request.POST)
    if request.POST.get("do") == "inputs":
        return render(request, "tools/trial/inputs.html", {"trial": form})
    try:
        return show(request, direct.try_tool(operator, tool, *form.call(), confirmed=False))
    except Problem as problem:
        return show(request, Outcome(status="failed", error=str(problem)))


@allow(Role.OPERATOR)
@require_POST
def answer(request: HttpRequest, confirmation_id: UUID) -> HttpResponse:
    """Says yes or no to a write that a trial has asked about."""
    if request.POST.get("do") == "confirm":
        return show(request, direct.confirm(member_of(request), confirmation_id))
    confirmations.cancel(member_of(request), confirmation_id)
    return render(request, "tools/trial/cancelled.html")


def show(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    value = outcome.confirmation.arguments if outcome.confirmation else outcome.output
    context = {"outcome": outcome, "value": readable(value), "duration": duration(outcome.duration_ms)}
    return render(request, "tools/trial/outcome.html", context)
