"""Form fields that say where an operator's server is, and how to log in to it."""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from apps.core.outbound.addresses import HOST


class AddressField(forms.CharField):
    """Django's own URL field refuses names such as `http://wiki`, which private networks use."""

    widget = forms.URLInput

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=500, **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not value:
            return
        try:
            parts = urlsplit(value)
            valid = parts.scheme in ("http", "https") and HOST.fullmatch(parts.hostname or "") and parts.port != 0
        except ValueError:
            valid = False
        if not valid or re.search(r"[\x00-\x1f\x7f]", value):
            raise ValidationError(_("Enter an address that begins with http:// or https://."))
        if "@" in parts.netloc:
            raise ValidationError(_("Leave the user name and password out of the address, which is not encrypted."))


class SecretField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=2000, widget=forms.PasswordInput({"autocomplete": "new-password"}), **options)


class TokenField(SecretField):
    """A secret that goes into a header."""

    default_validators = [RegexValidator(r"\A[ -~]*\Z", _("Use only Latin letters, digits and punctuation."))]


class ServerForm(forms.Form):
    """A server by its parts. A connection string could also name files, sockets and further hosts."""

    host = forms.RegexField(
        rf"\A(?:{HOST.pattern})\Z",
        strip=True,
        label=_("Host"),
        help_text=_("A name or an IP address. The administrator must allow a private one in ADSTEWARD_ALLOW_HOSTS."),
        error_messages={"invalid": _("Enter a host name or an IP address alone, without a port or a path.")},
    )
    port = forms.IntegerField(
        label=_("Port"), required=False, min_value=1, max_value=65535, help_text=_("Leave it empty for the usual one.")
    )
    tls = forms.BooleanField(
        label=_("Require TLS"), required=False, help_text=_("The certificate must be trusted, and made for this host.")
    )


class DatabaseForm(ServerForm):
    field_order = ["engine", "host", "port", "database", "user", "password", "tls"]

    engine = forms.ChoiceField(
        label=_("Database server"), choices=[("postgresql", "PostgreSQL"), ("mysql", "MySQL / MariaDB")]
    )
    database = forms.CharField(label=_("Database"), max_length=100)
    user = forms.CharField(
        label=_("User"),
        max_length=100,
        help_text=_("An account that may only SELECT. An administrator's is refused."),
    )
    password = SecretField(label=_("Password"), required=False, strip=False)
