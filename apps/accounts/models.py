import uuid
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes import ScopedManager

from apps.accounts.audit_details import worded
from apps.accounts.audit_words import words_of

Row = TypeVar("Row", bound=models.Model)

if TYPE_CHECKING:
    Scoped = models.Manager
else:
    Scoped = type(ScopedManager(organisation="organisation"))


class OwnedManager(Scoped[Row]):
    """django-scopes makes its class inside a function. mypy needs one with a name, to type reverse relations."""


class Role(models.TextChoices):
    OPERATOR = "operator", _("Operator")
    ANNOTATOR = "annotator", _("Annotator")
    ADVERTISER = "advertiser", _("Advertiser")


class State(models.TextChoices):
    ACTIVE = "active", _("Active")
    NO_PASSWORD = "no_password", _("No password yet")
    DISABLED = "disabled", _("Disabled")


class Organisation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=100, unique=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name


class Owned(models.Model):
    """A row of one organisation. Reading it outside `scope(organisation=...)` raises."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[models.Manager[Self]] = OwnedManager()

    class Meta:
        abstract = True


class Member(Owned, AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=100, blank=True)
    role = models.CharField(max_length=20, choices=Role)
    is_active = models.BooleanField(default=True)

    objects: ClassVar[models.Manager[Self]] = ScopedManager(BaseUserManager, organisation="organisation")
    # User names are unique across organisations, because logging in comes before the organisation is known.
    everyone: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "username"

    class Meta:
        default_manager_name = "objects"

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_operator(self) -> bool:
        return self.role == Role.OPERATOR

    @property
    def state(self) -> State:
        if not self.is_active:
            return State.DISABLED
        return State.ACTIVE if self.has_usable_password() else State.NO_PASSWORD

    def unread_count(self) -> int:
        return self.notices.filter(read_at=None).count()

    def due_popups(self) -> models.QuerySet["Notice"]:
        return self.notices.filter(ask_again__isnull=False, shown_at=None, read_at=None)


class ApiKey(Owned):
    """Only a digest is kept. The first characters stay readable, so that people can tell their keys apart."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="keys")
    name = models.CharField(max_length=100)
    prefix = models.CharField(max_length=12)
    digest = models.CharField(max_length=64, unique=True)
    last_used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class AuditEntry(Owned):
    """The target is copied, not referred to, so that an entry outlives what it is about."""

    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=100)
    target = models.TextField()
    target_id = models.TextField(blank=True)
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    # The target's ad account, whose deletion empties this entry, even if the target has gone before it.
    account_id = models.UUIDField(null=True)
    # In place of `actor`, so that a deleted member's deeds do not pass for the system's.
    deleted_actor_id = models.UUIDField(null=True)

    class Meta:
        indexes = [models.Index(fields=["organisation", "-created_at"])]

    @property
    def actor_name(self) -> str:
        return str(self.actor or (_("A deleted member") if self.deleted_actor_id else _("System")))

    @property
    def action_words(self) -> str:
        return words_of(self.action)

    def detail_pairs(self) -> list[tuple[str, str]]:
        return [worded(key, value) for key, value in self.details.items()]


class Notice(Owned):
    member = models.ForeignKey(Member, models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.TextField(blank=True)
    read_at = models.DateTimeField(null=True)
    # A `notices.AskAgain`. A notice that has one pops up, once.
    ask_again = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    shown_at = models.DateTimeField(null=True)
    # The browser tab that is about to show it, and since when.
    claimed_by = models.CharField(max_length=64, blank=True, default="")
    claimed_at = models.DateTimeField(null=True)
