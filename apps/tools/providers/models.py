from django.db import models

from apps.accounts.models import Owned


class Provider(Owned):
    name = models.CharField(max_length=200)
    # As a registration's: sealed, by origin. Its tools use them.
    secrets = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name
