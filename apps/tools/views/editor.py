"""Registering and editing. The form and the YAML tab post here, and the button that was pressed says what to `do`."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.core.refusals import from_htmx
from apps.core.yamls import write_yaml
from apps.releases.comparison import compare
from apps.tools import actions, playground
from apps.tools.context import VARIABLES
from apps.tools.definition import AGENT_KINDS, Definition, define
from apps.tools.direct import Outcome
from apps.tools.files import brief
from apps.tools.forms.editor import Content, DefinitionForm, NewToolForm, VersionForm, YamlForm, blank, same
from apps.tools.forms.trial import TrialForm
from apps.tools.models import Kind, Registration, Sample, State
from apps.tools.registry import registrations
from apps.tools.views.lookup import release_of, tool_with
from apps.tools.views.overview import show

NEW_KINDS = (Kind.HTTP, Kind.RPC, Kind.PYTHON)


@allow(Role.OPERATOR)
def new(request: HttpRequest) -> HttpResponse:
    if (kind := request.GET.get("kind", Kind.HTTP.value)) not in NEW_KINDS:
        raise Http404
    return Editor(request, None, blank(kind), NewToolForm(posted(request))).respond()


@allow(Role.OPERATOR)
def edit(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    latest = release_of(tool := tool_with(tool_id)).latest
    assert latest
    if latest.content["kind"] in AGENT_KINDS:
        return redirect("agents:edit", tool.id)
    saving = VersionForm(posted(request), initial={"based_on": latest.number})
    return Editor(request, tool, Definition.model_validate(latest.content).dump(), saving).respond()


class Editor:
    """One request to the editor."""

    def __init__(
        self, request: HttpRequest, tool: Registration | None, start: Content, saving: NewToolForm | VersionForm
    ) -> None:
        self.request, self.tool, self.start, self.saving = request, tool, start, saving
        self.operator = member_of(request)
        self.context: dict[str, Any] = {}
        self.form: DefinitionForm | YamlForm
        if request.method != "POST":
            self.form = DefinitionForm(start)
        else:
            self.form = YamlForm(request.POST) if "yaml" in request.POST else DefinitionForm.posted(request.POST, start)

    def respond(self) -> HttpResponse:
        match self.request.POST.get("do"):
            case "run":
                return show(self.request, self.run())
            case "inputs":
                return self.inputs()
            case "switch":
                self.switch()
            case "save" | "publish" as do if all([self.form.is_valid(), self.saving.is_valid()]):
                with errors_on(self.saving):
                    url = self.save(define(self.form.content()), do == "publish").get_absolute_url()
                    return HttpResponseClientRedirect(url) if from_htmx(self.request) else redirect(url)
        return self.page()

    def definition(self) -> Definition:
        if not self.form.is_valid():
            raise Problem("\n".join(self.form.faults()))
        return define(self.form.content())

    def run(self) -> Outcome:
        try:
            definition = self.definition()
            trial = TrialForm(self.operator, definition.parameters, self.request.POST)
            return playground.try_code(self.operator, definition, *trial.call())
        except Problem as problem:
            return Outcome(status="failed", error=str(problem))

    def inputs(self) -> HttpResponse:
        """The playground's form follows the fields, whenever they make sense."""
        try:
            trial = TrialForm(self.operator, self.definition().parameters, self.request.POST)
        except Problem:
            return HttpResponse(status=204)
        return render(self.request, "tools/trial/inputs.html", {"trial": trial})

    def switch(self) -> None:
        """What was typed goes along to the other tab. A form may still lack what a definition needs."""
        self.saving.errors.clear()
        with errors_on(self.saving):
            if isinstance(self.form, YamlForm):
                is_untouched = self.form.is_valid() and same(self.form.content(), brief(self.start))
                self.form = DefinitionForm(self.start if is_untouched else self.definition().dump())
            elif self.form.is_readable():
                self.form = YamlForm(initial={"yaml": write_yaml(brief(self.form.content()))})

    def save(self, definition: Definition, publish: bool) -> Registration:
        if isinstance(self.saving, NewToolForm):
            tool = create(self.operator, self.saving, definition, publish)
            messages.success(self.request, _("Published.") if publish else _("Saved as a draft."))
            return tool
        assert self.tool
        typed, latest = self.saving.cleaned_data, release_of(self.tool).latest
        assert latest
        if typed["based_on"] != latest.number:
            # The save is refused. Having seen what it would undo, the operator may send it again.
            self.context["stretches"] = compare(latest.content, definition.dump())
            self.saving.data = {**self.request.POST.dict(), "based_on": latest.number}
        with transaction.atomic():
            # The action changes the row that it is given, and a refusal must leave the page's as it is.
            version = actions.save_version(self.operator, tool := tool_with(self.tool.id), definition, **typed)
            if publish:
                actions.publish_tool(self.operator, tool, version.number)
        if publish:
            messages.success(self.request, _("Version %(number)d is published.") % {"number": version.number})
        elif version != latest:
            messages.success(self.request, _("Saved as a draft."))
        else:
            messages.info(self.request, _("The credential is saved.") if typed["secret"] else _("Nothing has changed."))
        return tool

    def page(self) -> HttpResponse:
        content = self.form.base if isinstance(self.form, DefinitionForm) else self.start
        context = self.context | {
            "tool": self.tool,
            "layout": "tools/tool_base.html" if self.tool else "tools/new_base.html",
            "form": self.form,
            "saving": self.saving,
            "kind": content["kind"],
            "kinds": NEW_KINDS,
            "servers": " ".join(self.tool.sealed if self.tool else ()),
        }
        if content["kind"] == Kind.PYTHON:
            context |= {
                "trial": TrialForm(self.operator, content["parameters"]),
                "modules": playground.MODULES,
                "variables": VARIABLES,
                "callees": self.callees(),
            }
        return render(self.request, "tools/editor.html", context)

    def callees(self) -> list[dict[str, Any]]:
        """Those granted come first, and stay even if their tool has gone."""
        granted = self.form["calls"].value() or [] if "calls" in self.form.fields else []
        rows = registrations(self.operator.organisation_id).exclude(name=self.tool.name if self.tool else "")
        known = {row["name"]: row for row in rows.values("name", "state", "writes")}
        names = dict.fromkeys([*granted, *sorted(known)])
        rows_shown = (known.get(name) or {"name": name, "state": State.OFFLINE} for name in names)
        return [{**row, "granted": row["name"] in granted} for row in rows_shown]


def create(by: Member, form: NewToolForm, definition: Definition, publish: bool) -> Registration:
    typed = form.cleaned_data
    samples = {Sample.Kind.POSITIVE: typed["samples"].split("\n")}
    return actions.create_tool(
        by, typed["name"], definition, tags=form.all_tags, samples=samples, secret=typed["secret"], publish=publish
    )
