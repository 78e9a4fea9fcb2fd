import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import ValidationError

from apps.core.text import read_json
from apps.llm import definition as limits
from apps.llm.definition import STORED, EndpointDefinition
from apps.llm.models import Endpoint


def price(label: StrOrPromise, placeholder: StrOrPromise = "0") -> forms.FloatField:
    widget = forms.NumberInput({"placeholder": placeholder})
    return forms.FloatField(label=label, required=False, min_value=0, max_value=limits.MAX_PRICE, widget=widget)


class EndpointForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    base_url = forms.CharField(
        label=_("Endpoint address"),
        max_length=limits.URL_LENGTH,
        help_text=_("The part before /chat/completions, which usually ends in /v1."),
    )
    model = forms.CharField(label=_("Model name"), max_length=limits.MODEL_LENGTH)
    api_key = forms.CharField(
        label=_("API key"),
        required=False,
        max_length=limits.KEY_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("It is stored encrypted, and never shown again."),
    )
    remove_key = forms.BooleanField(label=_("Remove the saved key"), required=False)
    sees_images = forms.BooleanField(label=_("It can see images"), required=False)
    input_price = price(_("Input tokens"))
    cached_price = price(_("Cached input tokens"), _("As other input"))
    output_price = price(_("Output tokens"))
    temperature = forms.FloatField(
        label=_("Temperature"), required=False, min_value=0, max_value=limits.MAX_TEMPERATURE
    )
    max_output = forms.IntegerField(
        label=_("Most output tokens"), required=False, min_value=1, max_value=limits.MAX_OUTPUT
    )
    timeout = forms.FloatField(
        label=_("Longest silence (seconds)"), required=False, initial=60, min_value=1, max_value=limits.MAX_TIMEOUT
    )
    extra_body = forms.CharField(
        label=_("Further request fields"),
        required=False,
        widget=forms.Textarea({"rows": 2, "class": "mono", "placeholder": '{"enable_thinking": false}'}),
        help_text=_("A JSON object of the provider's own options, sent with every request."),
    )

    # Once it is valid.
    definition: EndpointDefinition

    @staticmethod
    def initial_of(endpoint: Endpoint) -> dict[str, Any]:
        extra = json.dumps(endpoint.extra_body, ensure_ascii=False) if endpoint.extra_body else ""
        return {name: getattr(endpoint, name) for name in STORED} | {"extra_body": extra}

    def clean_extra_body(self) -> dict[str, Any]:
        try:
            extra = read_json(self.cleaned_data["extra_body"] or "{}")
        except ValueError:
            extra = None
        if not isinstance(extra, dict):
            raise forms.ValidationError(_("This is not a JSON object."))
        return extra

    def clean(self) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        if given.get("remove_key"):
            given.setdefault("api_key", "")
        try:
            self.definition = EndpointDefinition.model_validate(given)
        except ValidationError as refusal:
            for each in refusal.errors():
                if (name := str(each["loc"][0])) not in self.errors:
                    self.add_error(name, each["msg"])
