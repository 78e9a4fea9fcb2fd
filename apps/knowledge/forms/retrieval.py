from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.knowledge.actions.scenarios import NAME_LENGTH
from apps.knowledge.candidates import Retrieval
from apps.knowledge.forms.limits import limits
from apps.knowledge.models import Scenario, Source
from apps.knowledge.retrieval import MAX_QUERY

RECALL = {"vector": _("By meaning"), "keyword": _("By keyword"), "tag": _("By tag"), "exact": _("By exact wording")}


class RetrievalForm(forms.Form):
    """The sources and settings of a scenario."""

    sources = forms.ModelMultipleChoiceField[Source](
        None, label=_("Sources"), required=False, widget=forms.CheckboxSelectMultiple
    )
    recall = forms.MultipleChoiceField(
        label=_("Recall"),
        choices=RECALL,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one way to recall passages.")},
    )
    keyword_weight = forms.FloatField(
        label=_("Keyword weight"),
        help_text=_("How much the question's rare words count beside its meaning, which counts 1."),
        **limits(Retrieval, "keyword_weight"),
    )
    threshold = forms.FloatField(
        label=_("Threshold"),
        help_text=_("If no passage scores this much, the assistant says that it does not know."),
        **limits(Retrieval, "threshold"),
    )
    citations = forms.IntegerField(
        label=_("Citations"), help_text=_("The most passages that one answer cites."), **limits(Retrieval, "citations")
    )

    def __init__(self, data: QueryDict | dict[str, Any] | None, scenario: Scenario | None) -> None:
        super().__init__(data, initial=values_of(scenario))
        self.fields["sources"].queryset = Source.objects.select_related("collection").order_by("name")  # type: ignore[attr-defined]

    @property
    def retrieval(self) -> Retrieval:
        return Retrieval(**{name: self.cleaned_data[name] for name in Retrieval.model_fields})


def values_of(scenario: Scenario | None) -> dict[str, Any]:
    if not scenario:
        return dict(Retrieval())
    sources = list(scenario.sources.values_list("id", flat=True))
    return {"name": str(scenario), "sources": sources, **dict(Retrieval.model_validate(scenario.retrieval))}


class ScenarioForm(RetrievalForm):
    field_order = ["name"]

    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)


class QueryForm(forms.Form):
    query = forms.CharField(
        label=_("Question"),
        required=False,
        max_length=MAX_QUERY,
        widget=forms.SearchInput({"placeholder": _("Ask as a user would"), "autocomplete": "off"}),
    )
    scenario = forms.ModelChoiceField[Scenario](None, label=_("Scenario"), required=False, empty_label=None)
    as_advertiser = forms.BooleanField(label=_("As an advertiser"), required=False)
    trial = forms.BooleanField(label=_("Try other sources and settings"), required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.scenarios = Scenario.objects.order_by("-is_default", "name")
        self.fields["scenario"].queryset = self.scenarios  # type: ignore[attr-defined]
