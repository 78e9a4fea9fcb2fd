from copy import deepcopy
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.agents.console.versions import release_of
from apps.core.forms import LongText, time_zones
from apps.evaluation.datasets.columns import text_of
from apps.evaluation.datasets.forms import ItemForm, read_as
from apps.evaluation.datasets.models import Dataset
from apps.evaluation.runs.definition import LONGEST_NAME, LONGEST_RUBRIC, Definition
from apps.evaluation.runs.models import Cadence, Judge, Method, Task
from apps.evaluation.scoring.expectation import Expectation

USUAL_SAMPLE, LARGEST_SAMPLE = 20, 1000

METHODS = [
    (Method.GOLDEN, _("Golden set: each case must meet its own expectation")),
    (Method.RULES, _("Rules: every case must meet the same ones")),
    (Method.AB, _("A/B: compare two versions of the configuration, blind")),
]
JUDGES = [
    (Judge.CODE, _("Code: only the checks")),
    (Judge.MODEL, _("A model, by a rubric")),
    (Judge.ANNOTATORS, _("Annotators: the run waits for them")),
]


class SampleForm(forms.Form):
    count = forms.IntegerField(label=_("Cases"), initial=USUAL_SAMPLE, min_value=1, max_value=LARGEST_SAMPLE)


class RulesForm(forms.Form):
    """The fields of an item's expectation, which read the same here."""

    prefix = "rules"
    expectation: Expectation

    def __init__(self, data: Any, stored: dict[str, Any]) -> None:
        super().__init__(data, initial={name: text_of(name, value) for name, value in stored.items()})
        wanted = Expectation.model_fields.keys() - {"reference"}
        self.fields = {name: deepcopy(field) for name, field in ItemForm.base_fields.items() if name in wanted}

    def clean(self) -> None:
        if expectation := read_as(Expectation, self):
            self.expectation = expectation


def choice(label: Any, coerce: Any = str, help_text: Any = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=coerce, required=False, empty_value=None, help_text=help_text)


class TaskForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME, required=False)
    dataset_id = forms.ChoiceField(label=_("Dataset"))
    dataset_version = forms.IntegerField(
        label=_("Version"), required=False, min_value=1, max_value=10**9, help_text=_("Leave it empty for the latest.")
    )
    account_id = choice(
        _("Ad account"), help_text=_("For cases that name none. Without one, their questions about figures fail.")
    )
    today = forms.DateField(
        label=_("Date"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("What “today” means in cases with no date. If empty, the day that a run starts."),
    )
    method = forms.ChoiceField(label=pgettext_lazy("evaluation", "Method"), choices=METHODS, widget=forms.RadioSelect)
    configuration = choice(_("Configuration"), int)
    configuration_b = choice(_("Compare it with (B)"), int)
    judge = forms.ChoiceField(label=_("Judge"), choices=JUDGES, widget=forms.RadioSelect)
    rubric = LongText(
        label=_("Rubric"),
        required=False,
        max_length=LONGEST_RUBRIC,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("What makes an answer good. The judge also sees each case's reference answer."),
    )
    threshold = forms.FloatField(
        label=_("Threshold, in percent"),
        required=False,
        min_value=0,
        max_value=100,
        help_text=_("A run that scores less opens a ticket."),
    )
    cadence = forms.ChoiceField(label=_("How often"), choices=Cadence.choices)
    weekday = forms.TypedChoiceField(label=_("Day of the week"), choices=list(WEEKDAYS.items()), coerce=int)
    at = forms.TimeField(label=_("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)

    def __init__(self, member: Member, task: Task | None, data: Any, dataset_id: str = "") -> None:
        shown = task or Task()
        initial = {name: getattr(shown, name) for name in self.base_fields}
        self.stored_name, initial["name"] = shown.name, str(shown)
        initial["threshold"] = None if shown.threshold is None else f"{shown.threshold * 100:g}"
        if not task:
            initial |= {"dataset_id": dataset_id, "today": timezone.localdate(timezone=shown.timetable.zone)}
        super().__init__(data, initial=initial)
        self.rules = RulesForm(data if data and data.get("method") == Method.RULES else None, shown.rules)
        release = release_of(member.organisation_id)
        versions = [
            (each.number, f"v{each.number} {each.note}".strip())
            for each in release.versions.order_by("-number").defer("content")
        ]
        datasets = [(str(each.id), f"{each} ({each.count})") for each in Dataset.objects.order_by("-updated_at")]
        accounts = [(str(each.id), each.name) for each in AdAccount.objects.order_by("name")]
        for name, choices in {
            "dataset_id": datasets,
            "account_id": [("", "–"), *accounts],
            "configuration": [("", f"{_('The version in force')} ({release.stable})"), *versions],
            "configuration_b": versions,
        }.items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        """A name that was only shown translated stays as scripts know it."""
        name: str = self.cleaned_data["name"]
        return self.stored_name if name == self.initial["name"] else name

    def is_valid(self) -> bool:
        return all([super().is_valid(), not self.rules.is_bound or self.rules.is_valid()])

    def definition(self) -> Definition:
        percent = self.cleaned_data["threshold"]
        rules = {"rules": self.rules.expectation} if self.rules.is_bound else {}
        threshold = None if percent is None else round(percent / 100, 9)
        return Definition.model_validate(self.cleaned_data | rules | {"threshold": threshold})
