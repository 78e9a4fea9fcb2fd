from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.ads.goals.amounts import AmountField
from apps.ads.goals.plans import Plan
from apps.core.punctuation import colon

COLUMNS = {"budget": _("Daily budget"), "bid": _("Bid for a click")}


class PlansForm(forms.Form):
    """It saves only the cells that were edited, so two people can fill in one page."""

    def __init__(self, plans: Sequence[Plan], data: QueryDict | None) -> None:
        super().__init__(data)
        self.plans = plans
        for plan in plans:
            for column, label in COLUMNS.items():
                amount = getattr(plan, column)
                field = AmountField(initial=amount and f"{amount.normalize():f}", show_hidden_initial=True)
                field.widget.attrs |= {"aria-label": colon(plan.name, label), "data-column": column}
                self.fields[f"{column}_{plan.id}"] = field

    def rows(self) -> list[tuple[Plan, list[forms.BoundField]]]:
        return [(plan, [self[f"{column}_{plan.id}"] for column in COLUMNS]) for plan in self.plans]

    def changes(self) -> dict[int, dict[str, Decimal | None]]:
        changes: dict[int, dict[str, Decimal | None]] = defaultdict(dict)
        for name in self.changed_data:
            column, plan = name.split("_")
            changes[int(plan)][column] = self.cleaned_data[name]
        return changes
