"""A goal's figure, as a form or the API gives it."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms

GROUPED = re.compile(r"\d{1,3}(,\d{3})+(\.\d*)?")


class AmountField(forms.DecimalField):
    """It takes what is pasted from a sheet, such as ¥1,200.00. Empty means not set."""

    def __init__(self, most: int = 10**10, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(
            required=False, min_value=Decimal("0.01"), max_value=most, decimal_places=2, widget=widget, **options
        )

    def to_python(self, value: Any) -> Any:
        text = unicodedata.normalize("NFKC", "" if value is None else str(value)).strip("¥$€£元 \t").replace("。", ".")
        return super().to_python(text.replace(",", "") if GROUPED.fullmatch(text) else text)


def roi_field(**options: Any) -> AmountField:
    return AmountField(most=1000, **options)
