from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from apps.accounts.models import Member, Role
from apps.core.text import read_json
from apps.scenes.actions import MAX_REQUIREMENT, Pair
from apps.scenes.kinds import KINDS, OWN
from apps.scenes.outputs import calls_of, varied_calls
from apps.scenes.program import MAX_TRANSFORMS
from apps.scenes.shapes import without_secrets
from apps.tools.registry import registrations
from apps.traces.values import readable


def code_area(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "class": "mono", "spellcheck": "false"})


class JsonField(forms.CharField):
    """Blank is None. Unlike Django's field it takes {} and [] for values, and gives only what can be stored."""

    def __init__(self, rows: int = 6, **options: Any) -> None:
        super().__init__(widget=code_area(rows), **options)

    def clean(self, value: Any) -> JsonValue:
        try:
            return read_json(text) if (text := super().clean(value)) else None
        except ValueError as error:
            raise ValidationError(_("This is not valid JSON: %(error)s") % {"error": error}) from None


class SceneForm(forms.Form):
    """What is asked for."""

    kind = forms.ChoiceField(label=_("Kind"), widget=forms.RadioSelect, initial="free")
    tool = forms.ChoiceField(
        label=_("Tool"), required=False, help_text=_("Once the scene is released, chat shows this tool's results so.")
    )
    requirement = forms.CharField(
        label=_("Requirement"),
        max_length=MAX_REQUIREMENT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("In words: what the card shows, and what it says when there is nothing."),
    )
    schema = JsonField(label=_("JSON Schema of the result"), required=False)
    required = forms.CharField(
        label=_("Required fields"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("One a line: the label of a figure or column, or a path such as rows.*.name. None may be empty."),
    )

    def __init__(self, operator: Member, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        names = registrations(operator.organisation_id).order_by("name").values_list("name", flat=True)
        # A tool that has since been deleted stays a choice, so that saving does not unbind it unasked.
        tools = dict.fromkeys(filter(None, [*names, self.initial.get("tool")]))
        self.offer("tool", [("", _("No tool")), *((name, name) for name in tools)])
        labels = [format_html("<span>{}<small>{}</small></span>", each.label, each.summary) for each in KINDS.values()]
        self.offer("kind", list(zip(KINDS, labels, strict=True)))

    def offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def clean(self) -> None:
        schema = self.cleaned_data.get("schema")
        if self.cleaned_data.get("kind") != OWN:
            self.errors.pop("schema", None)
            self.cleaned_data["schema"] = {}
        elif "schema" not in self.errors and not isinstance(schema, dict):
            self.add_error("schema", _("Give the schema as a JSON object."))

    @property
    def asked(self) -> dict[str, Any]:
        given = {name: self.cleaned_data[name] for name in ("kind", "tool", "requirement", "schema")}
        return {**given, "required": self.cleaned_data["required"].splitlines()}


class SettingsForm(SceneForm):
    owner = forms.ChoiceField(label=_("Owner"), help_text=_("Is told when the patrol or a canary finds trouble."))

    def __init__(self, operator: Member, *arguments: Any, **options: Any) -> None:
        super().__init__(operator, *arguments, **options)
        operators = Member.objects.filter(role=Role.OPERATOR, is_active=True).order_by("username")
        self.offer("owner", [(each.id, str(each)) for each in operators])


class ExampleForm(forms.Form):
    input = JsonField(label=_("Input, as JSON"))
    expected = JsonField(
        label=_("Expected card, as JSON"), required=False, help_text=_("Leave it blank if any valid card will do.")
    )


class NewSceneForm(SceneForm):
    name = forms.CharField(label=_("Name"), max_length=64)
    input = JsonField(label=_("Input, as JSON"), required=False, rows=4)
    expected = JsonField(
        label=_("Expected card, as JSON"),
        required=False,
        rows=4,
        help_text=_("Leave it blank if any valid card will do."),
    )

    @property
    def calls(self) -> list[dict[str, object]]:
        """At first the three latest are ticked."""
        steps = varied_calls(self["tool"].value() or "")
        ticked = self.picked if self.is_bound else [step.id for step in steps[:3]]
        return [
            {"step": step, "output": readable(without_secrets(step.output))[:2000], "is_ticked": step.id in ticked}
            for step in steps
        ]

    @property
    def picked(self) -> list[int]:
        given = forms.SelectMultiple().value_from_datadict(self.data, self.files, "calls")
        return [int(each) for each in given if is_id(each)]

    @property
    def examples(self) -> list[Pair]:
        given = self.cleaned_data
        steps = calls_of(given["tool"]).filter(id__in=self.picked)
        typed = [] if given["input"] is None else [(given["input"], given["expected"])]
        return [*((without_secrets(step.output), None) for step in steps), *typed]

    def clean(self) -> None:
        super().clean()
        if not self.errors and not self.examples:
            self.add_error("input", _("Pick a recorded call, or type an example."))


def is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 18


class EditorForm(forms.Form):
    based_on = forms.IntegerField(required=False, widget=forms.HiddenInput)
    note = forms.CharField(
        label=_("What changed"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"placeholder": _("What changed")}),
    )

    def __init__(self, data: Any, transforms: dict[str, str], **options: Any) -> None:
        super().__init__(data, **options)
        typed = zip(data.getlist("name"), data.getlist("code"), strict=False) if data else transforms.items()
        self.transforms = [(name.strip(), code.replace("\r\n", "\n")) for name, code in typed]

    @property
    def has_room(self) -> bool:
        return len(self.transforms) < MAX_TRANSFORMS

    def clean(self) -> None:
        if len(dict(self.transforms)) < len(self.transforms):
            raise ValidationError(_("Two transforms have the same name."))
