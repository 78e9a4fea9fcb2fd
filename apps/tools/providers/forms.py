import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.tools.credentials import MAX_SECRET
from apps.tools.definition import Auth
from apps.tools.providers.models import Provider

FILE, DOCUMENT, MCP = "file", "document", "mcp"
SOURCES = [(FILE, _("An OpenAPI file")), (DOCUMENT, _("An OpenAPI document's address")), (MCP, _("An MCP server"))]


class ProviderForm(forms.Form):
    """The stylesheet shows only the fields of the chosen `source` and `auth`."""

    source = forms.ChoiceField(
        label=_("Import from"),
        widget=forms.RadioSelect,
        initial=FILE,
        choices=SOURCES,
    )
    file = forms.FileField(
        label=_("File"), required=False, help_text=_("OpenAPI 2.0, 3.0 or 3.1, as JSON or YAML. Up to 16 MB.")
    )
    url = forms.CharField(label=_("Address"), required=False, widget=forms.TextInput({"placeholder": "https://"}))
    base_url = forms.CharField(
        label=_("Base URL"),
        required=False,
        help_text=_("Where calls go. Blank uses the server that the document names."),
    )
    auth = forms.ChoiceField(
        label=_("Credential"),
        choices=[
            ("none", _("None")),
            ("key", _("API key")),
            ("bearer", _("Bearer token")),
            ("basic", _("User name and password")),
        ],
    )
    where = forms.ChoiceField(
        label=_("Sent in"), required=False, choices=[("header", _("A header")), ("query", _("The query"))]
    )
    key_name = forms.CharField(label=_("Name of the key"), required=False, max_length=200, initial=Auth().name)
    username = forms.CharField(label=_("User name"), required=False, max_length=200)
    secret = forms.CharField(
        label=_("Key, token or password"),
        required=False,
        max_length=MAX_SECRET,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Stored encrypted, and sent only to this server."),
    )
    name = forms.CharField(
        label=_("Name"), required=False, max_length=200, help_text=_("Blank uses the service's own.")
    )
    tags = forms.CharField(
        label=_("Tags"),
        required=False,
        help_text=_("For each tool imported from now on, parted by commas. With controller_agent, chat can use it."),
    )

    def __init__(self, data: Any, files: Any, provider: Provider | None) -> None:
        super().__init__(data, files, initial=initial_for(provider) if provider else {})
        if provider:
            source = self.fields["source"]
            assert isinstance(source, forms.ChoiceField)
            is_mcp = provider.kind == Provider.Kind.MCP
            source.choices = [each for each in SOURCES if (each[0] == MCP) == is_mcp]
            if provider.file_name:
                self.fields["file"].help_text = _("Blank keeps %(name)s.") % {"name": provider.file_name}
            if provider.origin in provider.secrets:
                self.fields["secret"].help_text = _("Blank keeps the saved one.")

    @property
    def kind(self) -> Provider.Kind:
        return Provider.Kind.MCP if self.cleaned_data["source"] == MCP else Provider.Kind.OPENAPI

    def settings(self) -> dict[str, Any]:
        """As the actions take them, without what was typed into fields that are now hidden."""
        typed = self.cleaned_data
        details = {
            "key": {"where": typed["where"] or "header", "name": typed["key_name"] or Auth().name},
            "basic": {"username": typed["username"]},
        }
        return {
            "file": typed["file"] if typed["source"] == FILE else None,
            "url": "" if typed["source"] == FILE else typed["url"],
            "base_url": "" if typed["source"] == MCP else typed["base_url"],
            "name": typed["name"],
            "tags": re.split("[,，]", typed["tags"]),
            "auth": Auth(type=typed["auth"], **details.get(typed["auth"], {})),
            "secret": "" if typed["auth"] == "none" else typed["secret"],
        }


def initial_for(provider: Provider) -> dict[str, str]:
    """Without a credential, the fields are ready for the one that the document asks for."""
    has_credential = provider.presentation.type != "none"
    auth = provider.presentation if has_credential else Auth.model_validate(provider.asked_auth)
    return {
        "source": MCP if provider.kind == Provider.Kind.MCP else DOCUMENT if provider.url else FILE,
        "url": provider.url,
        "base_url": provider.base_url,
        "name": provider.name,
        "tags": ", ".join(provider.tags),
        "auth": auth.type,
        "where": auth.where,
        "key_name": auth.name,
        "username": auth.username,
    }
