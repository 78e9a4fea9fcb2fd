from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_filters import ChoiceFilter, FilterSet

from apps.advisor.copy.screen.reasons import Category
from apps.advisor.copy.terms.models import TERM_LENGTH
from apps.advisor.copy.tools import MAX_TEXT


class TermForm(forms.Form):
    text = forms.CharField(
        label=pgettext_lazy("copy", "Words"),
        max_length=TERM_LENGTH,
        help_text=_("Spacing, width, letter case and traditional characters make no difference."),
    )
    category = forms.ChoiceField(
        label=pgettext_lazy("copy", "Reason"), choices=Category.choices, initial=Category.HOUSE
    )
    safer = forms.CharField(
        label=_("Safer wording"),
        max_length=TERM_LENGTH,
        required=False,
        help_text=_("Without one, the advice is to leave the words out."),
    )
    exceptions = forms.CharField(
        label=pgettext_lazy("copy", "Exceptions"),
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text=_("Longer phrases in which the words are harmless, one a line."),
    )
    is_on = forms.BooleanField(label=_("Check copy for these words"), required=False, initial=True)

    def clean_exceptions(self) -> list[str]:
        return str(self.cleaned_data["exceptions"]).splitlines()


class TrialForm(forms.Form):
    line = forms.CharField(label=pgettext_lazy("copy", "Line"), max_length=MAX_TEXT)
    facts = forms.CharField(label=_("Facts, if any"), max_length=MAX_TEXT, required=False)


class TermFilter(FilterSet):  # type: ignore[misc]
    category = ChoiceFilter(label=pgettext_lazy("copy", "Reason"), choices=Category.choices)
    is_on = ChoiceFilter(
        label=_("State"), choices=[(True, pgettext_lazy("copy", "On")), (False, pgettext_lazy("copy", "Off"))]
    )
    is_shipped = ChoiceFilter(
        label=pgettext_lazy("copy", "From"),
        choices=[(True, pgettext_lazy("copy", "Built in")), (False, pgettext_lazy("copy", "Your own"))],
    )
