"""One form for each part of the settings. A new part needs a form here and a line in `SECTIONS`."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import ValidationError

from apps.accounts.models import Member
from apps.agents.console.actions import changed
from apps.configuration.settings import MAX_PROMPT, MAX_TERM, Guards, Knowledge, Models, Policy, Settings, Tools
from apps.core.forms import LongText
from apps.knowledge.forms.limits import limits
from apps.knowledge.models import Scenario
from apps.llm.models import Endpoint
from apps.llm.prompts import shipped, text_of
from apps.tools.registry import registrations


class SectionForm(forms.Form):
    """Its fields are named as the settings of its part, unless it overrides `shown` and `given`."""

    part: ClassVar[str]

    def __init__(self, data: QueryDict | None, settings: Settings, member: Member) -> None:
        self.settings, self.member = settings, member
        super().__init__(data, initial=self.shown())
        self.prepare()

    def prepare(self) -> None:
        """Fill in the choices that come from the database."""

    def shown(self) -> dict[str, Any]:
        return dict(getattr(self.settings, self.part))

    def given(self) -> dict[str, Any]:
        return self.cleaned_data

    def clean(self) -> None:
        if not self.errors:
            try:
                changed(self.settings, {self.part: self.given()})
            except ValidationError as error:
                first = error.errors()[0]
                self.add_error(next((str(each) for each in first["loc"] if each in self.fields), None), first["msg"])

    def offer(self, name: str, blank: StrOrPromise, rows: Iterable[tuple[UUID, str]]) -> None:
        """A choice that has been deleted stays in sight, so that saving does not change it unnoticed."""
        choices: dict[UUID | str, StrOrPromise] = {"": blank, **dict(rows)}
        choices.setdefault(self.initial[name] or "", _("(deleted)"))
        self.fields[name].choices = list(choices.items())  # type: ignore[attr-defined]


def one_of(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, help_text=help_text, coerce=UUID, empty_value=None, required=False)


class ModelsForm(SectionForm):
    part = "models"

    policy = one_of(_("Policy model"), _("Chooses the tools and writes the answers."))
    small = one_of(_("Small model"), _("For chores: summaries, knowledge points and samples."))
    reasoning = one_of(_("Reasoning model"), _("The policy model may consult it on a hard problem."))
    judge = one_of(_("Judge model"), _("Scores answers."))
    fallback = one_of(_("Fallback model"), _("Tried when another fails before it has said anything."))
    daily_tokens = forms.IntegerField(
        label=_("Daily budget in tokens"),
        help_text=_("For the whole organisation. Leave it blank for no limit."),
        required=False,
        **limits(Models, "daily_tokens"),
    )
    daily_cost = forms.FloatField(
        label=_("Daily budget in money"),
        help_text=_("In the currency of the models' prices. Leave it blank for no limit."),
        required=False,
        **limits(Models, "daily_cost"),
    )

    def prepare(self) -> None:
        self.endpoints = list(Endpoint.objects.order_by("name").values_list("id", "name"))
        for name in ("policy", "judge"):
            self.offer(name, _("The default model"), self.endpoints)
        for name in ("small", "reasoning", "fallback"):
            self.offer(name, _("Do without"), self.endpoints)


@dataclass(frozen=True)
class PromptBox:
    name: str
    text: forms.BoundField
    reset: forms.BoundField
    # Blank unless this version has replaced it.
    shipped: str


class PromptsForm(SectionForm):
    part = "prompts"

    def prepare(self) -> None:
        for name in shipped():
            box = forms.Textarea({"rows": 12, "aria-label": name})
            self.fields[f"text_{name}"] = LongText(required=False, max_length=MAX_PROMPT, widget=box)
            self.fields[f"reset_{name}"] = forms.BooleanField(label=_("Reset to the shipped text"), required=False)

    def shown(self) -> dict[str, Any]:
        return {f"text_{name}": text_of(name, self.settings) for name in shipped()}

    def given(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[f"text_{name}"] for name in shipped() if not data[f"reset_{name}"]}

    def boxes(self) -> list[PromptBox]:
        return [
            PromptBox(name, self[f"text_{name}"], self[f"reset_{name}"], text if name in self.settings.prompts else "")
            for name, text in sorted(shipped().items(), key=lambda item: item[0] != "policy")
        ]


class PolicyForm(SectionForm):
    part = "policy"

    actions = forms.IntegerField(
        label=_("Most actions in a turn"),
        help_text=_("After them the model must reply with what it knows."),
        **limits(Policy, "actions"),
    )
    confidence = forms.FloatField(
        label=_("Least confidence"),
        help_text=_("From 0 to 1. A reply that states less is tried another way, or marked as uncertain."),
        **limits(Policy, "confidence"),
    )
    prompt_tokens = forms.IntegerField(
        label=_("Tokens in a prompt"),
        help_text=_("What does not fit is shortened or left out, and the trace lists it."),
        **limits(Policy, "prompt_tokens"),
    )


class PinningForm(SectionForm):
    """For things with a name and a release. It needs the fields `excluded` and `pin`."""

    pinned = forms.MultipleChoiceField(
        label=_("Pinned versions"),
        help_text=_("Untick one to follow the published version again."),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )

    def rows(self) -> QuerySet[Any]:
        raise NotImplementedError

    def prepare(self) -> None:
        rows, part = self.rows().order_by("name"), getattr(self.settings, self.part)
        names = dict.fromkeys([*part.excluded, *rows.values_list("name", flat=True)])
        published = rows.filter(release__stable__isnull=False).order_by("name", "-release__versions__number")
        versions = groupby(published.values_list("name", "release__versions__number"), itemgetter(0))
        choices: dict[str, list[Any]] = {
            "excluded": [(name, name) for name in names],
            "pinned": [pin_choice(*each) for each in part.pinned.items()],
            "pin": [("", "—"), *((name, [pin_choice(*each) for each in group]) for name, group in versions)],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]
        if not choices["pinned"]:
            del self.fields["pinned"]

    def shown(self) -> dict[str, Any]:
        shown = super().shown()
        return shown | {"pinned": [pin_choice(*each)[0] for each in shown["pinned"].items()]}

    def given(self) -> dict[str, Any]:
        data = self.cleaned_data
        pins = (each.rpartition("@") for each in (*data.get("pinned", ()), data["pin"]) if each)
        pinned = {name: int(number) for name, _at, number in pins}
        return {name: value for name, value in data.items() if name != "pin"} | {"pinned": pinned}


class ToolsForm(PinningForm):
    part = "tools"

    offered = forms.IntegerField(
        label=_("Tools offered to the model"),
        help_text=_("How many of those that recall finds for a question."),
        **limits(Tools, "offered"),
    )
    excluded = forms.MultipleChoiceField(
        label=_("Tools switched off"),
        help_text=_("No agent offers or runs the ticked ones."),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )
    pin = forms.ChoiceField(
        label=_("Pin a version"), help_text=_("It runs in place of the tool's published one."), required=False
    )
    field_order = ["offered", "excluded", "pinned", "pin"]

    def rows(self) -> QuerySet[Any]:
        return registrations(self.member.organisation_id)


def pin_choice(name: str, number: int) -> tuple[str, str]:
    return f"{name}@{number}", f"{name} v{number}"


SCENARIOS_OWN = _("Leave it blank for the scenario's own.")


class KnowledgeForm(SectionForm):
    part = "knowledge"

    scenario_id = one_of(_("Scenario"), _("The sources that chat searches."))
    threshold = forms.FloatField(
        label=_("Threshold"), help_text=SCENARIOS_OWN, required=False, **limits(Knowledge, "threshold")
    )
    keyword_weight = forms.FloatField(
        label=_("Keyword weight"), help_text=SCENARIOS_OWN, required=False, **limits(Knowledge, "keyword_weight")
    )
    citations = forms.IntegerField(
        label=_("Most citations"), help_text=SCENARIOS_OWN, required=False, **limits(Knowledge, "citations")
    )
    written = forms.BooleanField(label=_("Let the model word the answer from the cited passages"), required=False)

    def prepare(self) -> None:
        self.offer(
            "scenario_id", _("The default scenario"), Scenario.objects.order_by("name").values_list("id", "name")
        )


class AdvisorForm(SectionForm):
    part = "advisor"

    written = forms.BooleanField(
        label=_("Let the model word diagnoses and advice"),
        help_text=_("The figures are computed either way, and shown below its words."),
        required=False,
    )


class GuardsForm(SectionForm):
    part = "guards"

    question_length = forms.IntegerField(
        label=_("Longest question, in characters"), **limits(Guards, "question_length")
    )
    model_turns_a_minute = forms.IntegerField(
        label=_("Model answers a minute, for each member"),
        help_text=_("Questions that need no model are not counted."),
        **limits(Guards, "model_turns_a_minute"),
    )
    blocked_terms = forms.CharField(
        label=_("Blocked terms"),
        help_text=_("One a line. Case, width and spacing do not matter. A Latin term matches whole words only."),
        required=False,
        widget=forms.Textarea({"rows": 10}),
    )

    def shown(self) -> dict[str, Any]:
        return super().shown() | {"blocked_terms": "\n".join(self.settings.guards.blocked_terms)}

    def clean_blocked_terms(self) -> list[str]:
        terms = list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["blocked_terms"].splitlines()))))
        if long := next((term for term in terms if len(term) > MAX_TERM), None):
            message = _("“%(text)s…” is longer than the %(limit)d characters that a term can have.")
            raise forms.ValidationError(message % {"text": long[:20], "limit": MAX_TERM})
        return terms


@dataclass(frozen=True)
class Section:
    label: StrOrPromise
    form: type[SectionForm]
    template: str = "assistant/edit.html"


SECTIONS = {
    each.form.part: each
    for each in (
        Section(_("Models"), ModelsForm, "assistant/models.html"),
        Section(_("Prompts"), PromptsForm, "assistant/prompts.html"),
        Section(_("Policy"), PolicyForm),
        Section(_("Tools"), ToolsForm),
        Section(_("Retrieval"), KnowledgeForm),
        Section(_("Advisor"), AdvisorForm),
        Section(_("Guards"), GuardsForm),
    )
}


class SavingForm(forms.Form):
    note = forms.CharField(label=_("What changed"), max_length=200, required=False)
    based_on = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
