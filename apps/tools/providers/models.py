from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Owned
from apps.core.fields import OrderedJSONField
from apps.jobs.models import Job
from apps.tools.definition import Auth, origin_of

# In place of an origin, for a secret given with a document that has yet to name its server.
UNREAD = "unread"


class Provider(Owned):
    """A service that tools are imported from."""

    class Kind(models.TextChoices):
        OPENAPI = "openapi", "OpenAPI"
        MCP = "mcp", "MCP"

    # Blank until the first reading gives it the service's own.
    name = models.CharField(max_length=200, blank=True)
    kind = models.CharField(max_length=20, choices=Kind)
    # Of the MCP server or the document. Blank when a file was uploaded.
    url = models.TextField(blank=True)
    file_name = models.TextField(blank=True)
    file_digest = models.CharField(max_length=64, blank=True)
    # Replaces the document's server and base path.
    base_url = models.TextField(blank=True)
    auth = models.JSONField(default=dict)
    # As a registration's: sealed, by origin. Its tools use them.
    secrets = models.JSONField(default=dict)
    # For each tool that it makes.
    tags = ArrayField(models.TextField(), default=list)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    # From the latest reading: where calls go, and how the document wants a credential presented.
    read_at = models.DateTimeField(null=True)
    server = models.TextField(blank=True)
    asked_auth = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name or self.source

    def get_absolute_url(self) -> str:
        return reverse("providers:provider", args=[self.id])

    @property
    def source(self) -> str:
        return self.url or self.file_name

    @property
    def presentation(self) -> Auth:
        return Auth.model_validate(self.auth)

    @property
    def origin(self) -> str:
        """Of the server that its credential is for."""
        address = self.url if self.kind == self.Kind.MCP else self.base_url or self.server
        return origin_of(address) if address else UNREAD

    @property
    def lacks_credential(self) -> bool:
        if self.presentation.type == "none":
            return Auth.model_validate(self.asked_auth).type != "none"
        return self.origin not in self.secrets


class ProviderFile(Owned):
    """The uploaded document, apart from its provider, whose row is read for every call of its tools."""

    provider = models.OneToOneField(Provider, models.CASCADE, related_name="file")
    data = models.BinaryField()


class Offering(Owned):
    """An operation of a provider, or a tool of an MCP server. Its tool is the registration with this `key`."""

    class Status(models.TextChoices):
        NEW = "new", _("New")
        AVAILABLE = "available", _("Not imported")
        CHANGED = "changed", _("Has changed")
        UNCHANGED = "unchanged", _("Unchanged")
        GONE = "gone", _("Gone")
        SKIPPED = "skipped", _("Skipped")

    provider = models.ForeignKey(Provider, models.CASCADE, related_name="offerings")
    key = models.TextField()
    position = models.PositiveIntegerField(default=0)
    name = models.TextField(blank=True)
    method = models.TextField(blank=True)
    path = models.TextField(blank=True)
    summary = models.TextField(blank=True)
    tags = ArrayField(models.TextField(), default=list)
    deprecated = models.BooleanField(default=False)
    writes = models.BooleanField(null=True)
    # Why it cannot be a tool.
    reason = models.TextField(blank=True)
    # It came with the latest refresh, or was missing from it.
    is_new = models.BooleanField(default=False)
    is_gone = models.BooleanField(default=False)

    # The definition as the provider gives it now, and as it gave it when the tool was last made from it.
    offered = OrderedJSONField(default=dict)
    taken = OrderedJSONField(default=dict)
    # The places where those two differ.
    changes = ArrayField(models.TextField(), default=list)

    def __str__(self) -> str:
        return self.key
