from django.db import models

from apps.accounts.models import Owned
from apps.releases.models import Release


class Configuration(Owned):
    release = models.OneToOneField(Release, models.CASCADE, related_name="configuration")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_configuration_an_organisation")]
