"""The stories' part of the assistant's configuration, and what they tell a tool that is about to go."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.agents.console.forms import PinningForm
from apps.agents.console.gate import listed
from apps.configuration.reading import configured
from apps.configuration.settings import Settings
from apps.core.punctuation import colon
from apps.stories.definition import Story
from apps.stories.models import StoredStory
from apps.stories.validation import objections
from apps.tools.models import Registration, State
from apps.tools.usage import Use


class StoriesForm(PinningForm):
    part = "stories"

    excluded = forms.MultipleChoiceField(
        label=gettext_lazy("Stories switched off"),
        help_text=gettext_lazy("The ticked ones are neither run nor offered."),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )
    pin = forms.ChoiceField(
        label=gettext_lazy("Pin a version"),
        help_text=gettext_lazy("It runs in place of the story's published one."),
        required=False,
    )
    field_order = ["excluded", "pinned", "pin"]

    def rows(self) -> QuerySet[Any]:
        return StoredStory.objects.all()


def check(settings: Settings, _organisation_id: UUID) -> Iterator[str]:
    names = list(dict.fromkeys([*settings.stories.excluded, *settings.stories.pinned]))
    found = {each.name: each for each in StoredStory.objects.filter(name__in=names).select_related("release")}
    if unknown := [name for name in names if name not in found]:
        yield _("There are no stories with these names: %(names)s.") % {"names": listed(unknown)}
    for name, number in settings.stories.pinned.items():
        if name not in found:
            continue
        if not (version := found[name].release.versions.filter(number=number).first()):
            yield _("%(tool)s has no version %(number)d.") % {"tool": name, "number": number}
        elif not found[name].release.stable_id:
            yield _("%(name)s is not published.") % {"name": name}
        else:
            yield from (colon(f"{name} {version}", reason) for reason in objections(version))


def stories_that_call(tool: Registration) -> list[Use]:
    """In the version that is published, or in one that is pinned."""
    published = StoredStory.objects.filter(state=State.PUBLISHED).order_by("name")
    found = list(published.filter(tools__contains=[tool.name]))
    pinned = configured(tool.organisation_id).settings.stories.pinned
    for story in published.filter(name__in=pinned).exclude(tools__contains=[tool.name]):
        version = story.release.versions.filter(number=pinned[story.name]).first()
        found += [story] if version and tool.name in Story.model_validate(version.content).tools else []
    return [Use(_("Story"), each.name, each.get_absolute_url()) for each in found]
