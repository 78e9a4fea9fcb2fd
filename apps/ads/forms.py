from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.ads.goals.amounts import roi_field
from apps.ads.imports.summary import Question
from apps.ads.reports import FIELDS, Choices
from apps.core.errors import Problem
from apps.core.forms import time_zones
from apps.phrases.period import Period


class AccountForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones,
        initial="Asia/Shanghai",
        help_text=_("The one that its reports use. It decides which day “yesterday” is."),
    )


class SettingsForm(AccountForm):
    target_roi = roi_field(
        label=_("Target ROI"),
        help_text=_("Revenue for each unit of spend, such as 3. Inspection and advice hold plans against it."),
    )


class AnswerForm(forms.Form):
    def __init__(self, question: Question, **options: Any) -> None:
        super().__init__(**options)
        self.question = question

    def choices(self) -> Choices:
        return Choices(**self.cleaned_data)


class OptionForm(AnswerForm):
    def __init__(self, question: Question, **options: Any) -> None:
        super().__init__(question, **options)
        self.fields[question.kind] = forms.ChoiceField(
            label=_("Which is meant?"), choices=list(question.options.items()), widget=forms.RadioSelect
        )


class PeriodForm(AnswerForm):
    start = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}))
    end = forms.DateField(label=_("Last day"), widget=forms.DateInput({"type": "date"}))

    def choices(self) -> Choices:
        try:
            return Choices(period=Period(**self.cleaned_data))
        except ValueError:
            raise Problem(_("Check the years, and that the first day is not after the last.")) from None


class MappingForm(AnswerForm):
    """One drop-down for each column of the file."""

    currency = forms.RegexField(
        "^[A-Za-z]{3}$",
        label=_("Currency"),
        required=False,
        strip=True,
        help_text=_("Three letters, such as CNY or USD. Leave it empty if the file or the account says."),
    )

    def __init__(self, question: Question, given: Choices, **options: Any) -> None:
        super().__init__(question, initial={"currency": given.currency}, **options)
        meanings = {header: field for field, header in given.mappings.get(question.signature, question.guess).items()}
        self.headers = {f"column_{place}": (place, header) for place, header in enumerate(question.headers) if header}
        for name, (_place, header) in self.headers.items():
            self.fields[name] = forms.ChoiceField(
                label=header,
                choices=[("", _("Leave out")), *FIELDS.items()],
                initial=meanings.pop(header, ""),
                required=False,
            )

    def columns(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each drop-down, with the first values of its column."""
        return [
            (self[name], [row[place] for row in self.question.samples if place < len(row)])
            for name, (place, _header) in self.headers.items()
        ]

    def clean(self) -> None:
        chosen = set()
        for name in self.headers:
            field = self.cleaned_data.get(name)
            if field and field in chosen:
                self.add_error(name, _("Another column already means this."))
            chosen.add(field)

    def choices(self) -> Choices:
        mapping = {self.cleaned_data[name]: header for name, (_place, header) in self.headers.items()}
        mapping.pop("", None)
        return Choices(mappings={self.question.signature: mapping}, currency=self.cleaned_data["currency"].upper())


def answer_form(question: Question, given: Choices, data: Any) -> AnswerForm:
    if question.kind == "mappings":
        return MappingForm(question, given, data=data)
    return (PeriodForm if question.kind == "period" else OptionForm)(question, data=data)
