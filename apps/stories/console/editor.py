"""Writing a story. The form and the YAML tab post here, and the button that was pressed says what to `do`."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Problem
from apps.core.forms import errors_on
from apps.core.refusals import from_htmx
from apps.core.yamls import parse_yaml, write_yaml
from apps.releases.comparison import compare
from apps.stories import actions
from apps.stories.console import drafts
from apps.stories.console.flow import flow_of
from apps.stories.console.forms import NewStoryForm, NewVersionForm, QuestionForm, YamlForm
from apps.stories.console.layout import Layout
from apps.stories.console.lookup import latest_of, story_with
from apps.stories.console.pages import show_dry_run
from apps.stories.definition import Story
from apps.stories.models import StoredStory
from apps.stories.upkeep.reviewing import needs_review
from apps.stories.validation import Fault, faults_of
from apps.tools.registry import registrations


@allow(Role.OPERATOR)
def new(request: HttpRequest) -> HttpResponse:
    return Editor(request, None).respond()


@allow(Role.OPERATOR)
def edit(request: HttpRequest, story_id: UUID) -> HttpResponse:
    return Editor(request, story_with(id=story_id)).respond()


class Editor:
    """One request to the editor."""

    def __init__(self, request: HttpRequest, story: StoredStory | None) -> None:
        self.request, self.story, self.operator = request, story, member_of(request)
        self.do = request.POST.get("do", "")
        self.draft: drafts.Draft = latest_of(story).content if story else {"reply": [{"type": "text"}]}
        # The YAML tab's text, when that tab is open.
        self.yaml = request.POST.get("yaml")
        self.faults: list[Fault] = []
        self.context: dict[str, Any] = {}
        typed = {"based_on": latest_of(story).number if story else None, **request.POST.dict()}
        data = request.POST if self.do in ("save", "publish") else None
        self.saving = (NewVersionForm if story else NewStoryForm)(data, initial=typed)

    def respond(self) -> HttpResponse:
        # Built-in tools are offered by their rows.
        registrations(self.operator.organisation_id)
        is_read = self.read()
        match self.do:
            case "run":
                return show_dry_run(self.request, drafts.read(self.draft) if is_read else self.faults)
            case "follow" if not is_read:
                return HttpResponse(status=204)
            case "switch" if is_read:
                self.yaml = write_yaml(self.draft) if self.yaml is None else None
            case "check" if is_read:
                self.checked(strictly=True)
                self.context["is_sound"] = not self.faults
            case "save" | "publish" if is_read:
                if (definition := self.checked(strictly=self.do == "publish")) and self.saving.is_valid():
                    with errors_on(self.saving):
                        url = self.save(definition)
                        return HttpResponseClientRedirect(url) if from_htmx(self.request) else redirect(url)
            case order if " " in order:
                self.draft, self.context["focus"] = Layout(self.draft).rearranged(order)
        return self.page()

    def read(self) -> bool:
        """Only YAML can be typed so that it is no draft at all."""
        if self.yaml is not None:
            try:
                self.draft = drafts.draft_from(parse_yaml(self.yaml))
            except Problem as problem:
                self.faults = [Fault("", str(problem))]
        elif carried := self.request.POST.get("draft"):
            self.draft = Layout(drafts.draft_from(parse_yaml(carried))).edited(self.request.POST.dict())
        return not self.faults

    def checked(self, strictly: bool) -> Story | None:
        """A draft need only have a story's shape."""
        if isinstance(definition := drafts.read(self.draft), list):
            self.faults = definition
            return None
        self.faults = faults_of(definition) if strictly else []
        return None if self.faults else definition

    def save(self, definition: Story) -> str:
        """Gives the page to go to."""
        typed, publish = self.saving.cleaned_data, self.do == "publish"
        if not self.story:
            story = actions.create_story(self.operator, typed["name"], definition, publish=publish)
        else:
            if typed["based_on"] != (latest := latest_of(self.story)).number:
                # The save is refused. Having seen what it would undo, the operator may send it again.
                self.context["stretches"] = compare(latest.content, definition.dump())
                self.saving.data = {**self.request.POST.dict(), "based_on": latest.number}
            with transaction.atomic():
                # The action changes the row that it is given, and a refusal must leave the page's as it is.
                version = actions.save_version(
                    self.operator, story := story_with(id=self.story.id), definition, **typed
                )
                if publish and needs_review(story, version):
                    return reverse("upkeep:review", args=[story.id, version.number])
                if publish:
                    actions.publish_story(self.operator, story, version.number)
        messages.success(self.request, _("Published.") if publish else _("Saved as a draft."))
        return story.get_absolute_url()

    def page(self) -> HttpResponse:
        context = self.context | {
            "story": self.story,
            "saving": self.saving,
            "faults": self.faults,
            "flow": flow_of(self.draft),
            "trial": QuestionForm(self.operator),
        }
        if self.yaml is None:
            context["layout"] = layout = Layout(self.draft)
            layout.point_at(self.faults)
        else:
            context["source"] = YamlForm(initial={"yaml": self.yaml})
        return render(self.request, "stories/editor.html", context)
