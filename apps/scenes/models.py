from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import Member, Owned
from apps.core.fields import OrderedJSONField
from apps.releases.models import Release
from apps.scenes.failures import Cause
from apps.scenes.kinds import KINDS, OWN, Kind, kind_choices
from apps.scenes.patrol import models as patrol  # noqa: F401
from apps.scenes.program import MAIN, Code, Program
from apps.scenes.writing import models as writing  # noqa: F401 (Django finds its models through this module)
from apps.tools.checking import Schema


class Scene(Owned):
    """A way to show some data. Its release's versions each hold a `Program`."""

    name = models.CharField(max_length=64)
    kind = models.CharField(max_length=20, choices=kind_choices)
    # The tool whose results it draws. With a schema of its own, only where its examples come from.
    tool = models.CharField(max_length=64, blank=True)
    requirement = models.TextField(blank=True)
    schema = OrderedJSONField(default=dict)
    # Fields that must not be empty: see `judging.lacking`.
    required = ArrayField(models.TextField(), default=list)
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    release = models.OneToOneField(Release, models.CASCADE, related_name="+")
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "name"], name="one_scene_a_name"),
            models.UniqueConstraint(
                fields=["organisation", "tool"],
                condition=~models.Q(tool="") & ~models.Q(kind=OWN),
                name="one_scene_a_tool",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scenes:scene", args=[self.id])

    @property
    def sort(self) -> Kind:
        return KINDS[self.kind]

    @property
    def target(self) -> Schema:
        return self.sort.schema or self.schema

    def program(self, code: Code) -> Program:
        """That code with the scene's present target, to try or to save."""
        transforms = {MAIN: code} if isinstance(code, str) else dict(code)
        return Program(kind=self.kind, own_schema=self.schema, required=self.required, transforms=transforms)


class Example(Owned):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="examples")
    input = OrderedJSONField(null=True)
    # With None, any valid card will do.
    expected = OrderedJSONField(null=True)

    class Meta:
        ordering = ["created_at", "id"]


class Recorded(Owned):
    """A live input, without its secrets, kept to be replayed."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="recorded", db_index=False)
    input = OrderedJSONField(null=True)
    digest = models.CharField(max_length=32)
    # A digest of its keys and types.
    shape = models.CharField(max_length=32)
    # Of its latest failure, which a later success does not erase. Blank if it never failed.
    cause = models.CharField(max_length=20, choices=Cause, blank=True)
    message = models.TextField(blank=True)
    failed_version = models.PositiveIntegerField(null=True)
    seen_at = models.DateTimeField(default=timezone.now)
    # Whose it was when last seen. It is deleted with either.
    member_id = models.UUIDField(null=True)
    account_id = models.UUIDField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "digest"], name="one_recorded_an_input")]

    @property
    def has_failed(self) -> bool:
        return bool(self.cause)


class Offered(Owned):
    """The organisation was given this built-in scene, so one that it deletes does not come back."""

    name = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "name"], name="one_offer_a_scene")]


class Render(Owned):
    """One live run of one version."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="renders", db_index=False)
    version = models.PositiveIntegerField()
    cause = models.CharField(max_length=20, choices=Cause, blank=True)
    lacks_fields = models.BooleanField(default=False)
    # The stable version ran because the canary had failed, so this is not another request.
    stood_in = models.BooleanField(default=False)
    ms = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["scene", "created_at"], name="renders_of_a_scene"),
            models.Index(fields=["created_at"], name="renders_by_age"),
        ]
