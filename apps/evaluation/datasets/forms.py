from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ValidationError

from apps.accounts.access import ASKERS
from apps.core.errors import Problem
from apps.evaluation.datasets.columns import LABELS, value_of
from apps.evaluation.datasets.entries import Directory, Entry
from apps.evaluation.datasets.history import cells_of
from apps.evaluation.datasets.models import Dataset, Item
from apps.traces.models import Route, Status

FILE_HELP = _("CSV, XLSX or JSONL, with a column “Question”. An export shows all the columns.")
FILE_INPUT = forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.jsonl,.ndjson,.json"})

Read = TypeVar("Read", bound=BaseModel)


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    description = forms.CharField(label=_("Description"), max_length=500, required=False)


class NewForm(NameForm):
    file = forms.FileField(label=_("File"), required=False, help_text=FILE_HELP, widget=FILE_INPUT)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=FILE_HELP, widget=FILE_INPUT)
    replace = forms.BooleanField(label=_("Remove the items that are not in the file"), required=False)


class CasesForm(forms.Form):
    dataset = forms.ModelChoiceField[Dataset](None, label=_("Dataset"), required=False, empty_label=_("A new dataset"))
    name = forms.CharField(label=_("Name of the new dataset"), max_length=100, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["dataset"].queryset = Dataset.objects.order_by("name", "kind")  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["dataset"] or self.cleaned_data["name"]):
            self.add_error("name", _("Choose a dataset, or name a new one."))


def lines(name: str, help_text: Any = "", rows: int = 2, attrs: dict[str, str] | None = None) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, **(attrs or {})})
    return forms.CharField(label=LABELS[name], required=name == "input", help_text=help_text, widget=widget)


def read_as(model: type[Read], form: forms.Form) -> Read | None:
    """Read the form's texts as a file's cells are read. What is wrong with them becomes its errors."""
    values: dict[str, Any] = {}
    for name, text in [*form.cleaned_data.items()]:
        try:
            values |= {name: value_of(name, text)} if text else {}
        except Problem as problem:
            form.add_error(name, str(problem))
    try:
        return None if form.errors else model.model_validate(values)
    except ValidationError as error:
        for each in error.errors():
            form.add_error(str(each["loc"][0]), each["msg"].removeprefix("Value error, "))
        return None


class ItemForm(forms.Form):
    """Its fields read as a file's cells do."""

    earlier = lines("earlier", _("One a line. They are asked first, in the same conversation."))
    input = lines("input")
    asker = forms.ChoiceField(label=LABELS["asker"], required=False)
    account = forms.ChoiceField(label=LABELS["account"], required=False)
    today = forms.CharField(label=LABELS["today"], required=False, widget=forms.TextInput({"type": "date"}))
    note = lines("note")
    status = forms.ChoiceField(
        label=LABELS["status"],
        required=False,
        choices=[
            ("", _("Answered, or put up for confirmation")),
            *((each.value, each.label) for each in (Status.SUCCESS, Status.UNSUPPORTED, Status.WAITING)),
        ],
    )
    must_contain = lines("must_contain", _("One a line."))
    must_not_contain = lines("must_not_contain", _("One a line."))
    reference = lines("reference", _("For a model or a person to judge by."), 3)
    route = forms.ChoiceField(label=LABELS["route"], required=False, choices=[("", "–"), *Route.choices])
    tools = lines("tools", _("One name a line, and after it any arguments as JSON."), attrs={"class": "mono"})
    max_latency_ms = forms.CharField(
        label=LABELS["max_latency_ms"], required=False, widget=forms.NumberInput({"min": 1})
    )
    output_schema = lines("output_schema", attrs={"class": "mono", "placeholder": '{"type": "object"}'})
    code = lines(
        "code", rows=4, attrs={"class": "mono", "placeholder": 'def check(answer):\n    return "ROI" in answer["text"]'}
    )

    entry: Entry

    def __init__(self, data: Any, item: Item | None) -> None:
        directory = Directory()
        super().__init__(data, initial=cells_of(item, directory) if item else {})
        askers = {each.username: str(each) for each in directory.members.values() if each.role in ASKERS}
        accounts = {directory.account_name(key): name for key, name in directory.accounts.items()}
        for name, known in (("asker", askers), ("account", accounts)):
            if (chosen := self.initial.get(name)) and chosen not in known:
                known[chosen] = chosen
            self.fields[name].choices = [("", _("The task's")), *sorted(known.items())]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if entry := read_as(Entry, self):
            self.entry = entry

    def section(self, first: str, last: str) -> list[forms.BoundField]:
        names = list(self.fields)
        return [self[each] for each in names[names.index(first) : names.index(last) + 1]]

    @property
    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [
            (_("What is asked"), self.section("earlier", "note")),
            (_("What is expected"), self.section("status", "code")),
        ]
