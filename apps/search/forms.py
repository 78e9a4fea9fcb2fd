from django import forms
from django.utils.translation import gettext_lazy as _

from apps.search.actions import KEY_LENGTH, NAME_LENGTH, URL_LENGTH


class ModelForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Where the model comes from"),
        widget=forms.RadioSelect,
        choices=[
            ("default", _("This installation's default")),
            ("hub", _("A BERT-family model from the model hub, run on this server")),
            ("endpoint", _("An OpenAI-compatible endpoint, which is sent every text and question")),
        ],
    )
    name = forms.CharField(
        label=_("Model name"),
        required=False,
        max_length=NAME_LENGTH,
        help_text=_("Such as BAAI/bge-small-zh-v1.5 on the hub, or text-embedding-v4 at an endpoint."),
    )
    url = forms.CharField(
        label=_("Endpoint address"),
        required=False,
        max_length=URL_LENGTH,
        help_text=_("The part before /embeddings, which usually ends in /v1."),
    )
    key = forms.CharField(
        label=_("API key"),
        required=False,
        max_length=KEY_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("It is never shown again. Leave it blank to keep the one saved for this address."),
    )
