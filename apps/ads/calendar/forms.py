from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.ads.calendar.models import NAME_LENGTH
from apps.ads.calendar.reading import Entry


class SaleForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, help_text=_("What you will call it in questions."))
    start = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    end = forms.DateField(label=_("Last day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class NewSaleForm(SaleForm):
    yearly = forms.BooleanField(label=_("On the same dates every year"), required=False)


class ChangeForm(SaleForm):
    enabled = forms.BooleanField(label=_("This account takes part"), required=False)
    every_year = forms.BooleanField(label=_("Apply that to every year"), required=False)

    def __init__(self, entry: Entry, data: QueryDict | None) -> None:
        dates = entry.period.model_dump() if entry.period else {}
        super().__init__(data, initial={"name": entry.name, "enabled": entry.enabled, **dates})
        self.fields["start"].required = self.fields["end"].required = bool(entry.period)
        if not entry.own:
            del self.fields["name"]
        if not entry.yearly:
            del self.fields["every_year"]
