from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.core.errors import Problem
from apps.erasure.actions import check_typed


class Confirmation(forms.Form):
    confirm = forms.CharField(widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"}))
    with_accounts = forms.BooleanField(label=_("Delete those ad accounts too"), required=False)

    field_order = ["with_accounts"]

    def __init__(self, data: Any, name: str, *, offers_accounts: bool = False) -> None:
        super().__init__(data)
        self.name = name
        self.fields["confirm"].label = _("Type “%(name)s” to confirm") % {"name": name}
        if not offers_accounts:
            del self.fields["with_accounts"]

    def clean_confirm(self) -> str:
        typed: str = self.cleaned_data["confirm"]
        try:
            check_typed(typed, self.name)
        except Problem as problem:
            raise forms.ValidationError(str(problem)) from None
        return typed
