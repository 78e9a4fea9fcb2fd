from django import forms
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, FilterSet, ModelChoiceFilter, TypedChoiceFilter

from apps.tools.models import Registration, Sample
from apps.tools.samples.augmenting import MAX_COUNT
from apps.tools.samples.models import MAX_TEXT

KINDS = [
    (Sample.Kind.POSITIVE, _("Positive: the tool answers this")),
    (Sample.Kind.NEGATIVE, _("Negative: keep this away from the tool")),
    (Sample.Kind.EVALUATION, _("Evaluation: the tool answers this, but recall is only tested on it")),
]


def kind_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Kind"), choices=KINDS, coerce=Sample.Kind, initial=Sample.Kind.POSITIVE, widget=forms.RadioSelect
    )


class AddForm(forms.Form):
    texts = forms.CharField(
        label=_("Questions"), widget=forms.Textarea({"rows": 7}), help_text=_("One a line, as people would ask them.")
    )
    kind = kind_field()


class SampleForm(forms.Form):
    text = forms.CharField(label=_("Question"), widget=forms.Textarea({"rows": 3, "maxlength": MAX_TEXT}))
    kind = kind_field()


class AugmentForm(forms.Form):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_COUNT, initial=20)
    method = forms.ChoiceField(
        label=_("How to generate"),
        choices=[("model", _("The model, in new words")), ("variation", _("Varying the samples, with no model"))],
        initial="model",
        required=False,
        widget=forms.RadioSelect,
    )


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.zip"}))
    kind = forms.TypedChoiceField(
        label=_("Kind, where the sheet names none"), choices=Sample.Kind.choices, coerce=Sample.Kind
    )


class SampleFilter(FilterSet):  # type: ignore[misc]
    kind = ChoiceFilter(label=_("Kind"), choices=Sample.Kind.choices)
    origin = ChoiceFilter(label=_("Origin"), choices=Sample.Origin.choices)
    state = TypedChoiceFilter(
        "approved",
        label=_("State"),
        choices=[("", _("All")), ("approved", _("Approved")), ("waiting", _("Awaits approval"))],
        coerce=lambda state: state == "approved",
    )


class AllSamplesFilter(SampleFilter):
    tool = ModelChoiceFilter(
        label=_("Tool"), queryset=lambda request: Registration.objects.only("name").order_by("name")
    )
