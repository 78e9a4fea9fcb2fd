from django.db import models

from apps.accounts.models import Member, Owned
from apps.releases.models import Release


class Configuration(Owned):
    release = models.OneToOneField(Release, models.CASCADE, related_name="configuration")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_configuration_an_organisation")]


class ModelTurn(Owned):
    """A recent turn that used a model, for its member's rate. Its id is the turn's, which may not be stored yet."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["member", "created_at"], name="model_turns_of_member")]
