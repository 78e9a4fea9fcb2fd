from django.db.models import QuerySet
from django.forms import HiddenInput
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, FilterSet, UUIDFilter

from apps.core.vast import DayFilter
from apps.evaluation.cases.models import Case, Reason
from apps.traces.models import Route, Status


def with_reason(cases: QuerySet[Case], _name: str, reason: str) -> QuerySet[Case]:
    return cases.filter(reasons__contains=[reason])


class CaseFilter(FilterSet):  # type: ignore[misc]
    reason = ChoiceFilter(label=_("Came back as"), choices=Reason.choices, method=with_reason)
    status = ChoiceFilter(label=_("Outcome"), choices=Status.choices)
    route = ChoiceFilter(label=_("Route"), choices=Route.choices)
    since = DayFilter("created_at", "gte", label=_("From (UTC)"))
    until = DayFilter("created_at", "lte", label=_("To (UTC)"))
    group = UUIDFilter("group_id", label=_("Group"), widget=HiddenInput)
