from django.db.models import QuerySet
from django.forms import DateInput, HiddenInput
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, DateFilter, FilterSet, UUIDFilter

from apps.evaluation.cases.models import Case, Reason
from apps.traces.models import Route, Status


def with_reason(cases: QuerySet[Case], _name: str, reason: str) -> QuerySet[Case]:
    return cases.filter(reasons__contains=[reason])


class CaseFilter(FilterSet):  # type: ignore[misc]
    reason = ChoiceFilter(label=_("Came back as"), choices=Reason.choices, method=with_reason)
    status = ChoiceFilter(label=_("Outcome"), choices=Status.choices)
    route = ChoiceFilter(label=_("Route"), choices=Route.choices)
    since = DateFilter("created_at", "date__gte", label=_("From (UTC)"), widget=DateInput({"type": "date"}))
    until = DateFilter("created_at", "date__lte", label=_("To (UTC)"), widget=DateInput({"type": "date"}))
    group = UUIDFilter("group_id", label=_("Group"), widget=HiddenInput)
