"""A message queue as a source. `draining` reads it."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.core.outbound.fields import SecretField, ServerForm
from apps.knowledge.connectors.base import Connector


class QueueForm(ServerForm):
    field_order = ["transport", "host", "port", "database", "user", "password", "tls"]

    transport = forms.ChoiceField(label=_("Broker"), choices=[("redis", "Redis / Valkey"), ("amqp", "AMQP (RabbitMQ)")])
    database = forms.CharField(
        label=_("Database or virtual host"),
        required=False,
        max_length=200,
        help_text=_("For Redis a number, 0 if empty. For AMQP a name, / if empty."),
    )
    user = forms.CharField(label=_("User"), required=False, max_length=100)
    password = SecretField(label=_("Password"), required=False, strip=False)
    queue = forms.RegexField(
        r"\A[!-~]+\Z",
        strip=True,
        label=_("Queue"),
        max_length=200,
        help_text=_('For this source alone. A message is JSON: "op" (upsert or delete), "key", "title" and "text".'),
        error_messages={"invalid": _("Use only Latin letters, digits and punctuation.")},
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("transport") == "redis" and not re.fullmatch(r"[0-9]{0,5}", given.get("database", "")):
            self.add_error("database", _("A Redis database is a number."))
        return given


QUEUE = Connector(
    "queue",
    _("Message queue"),
    _("Changes that your systems send through Redis, Valkey or RabbitMQ, indexed as they arrive."),
    QueueForm,
    secrets=("password",),
    address=("transport", "host", "port", "tls"),
)
