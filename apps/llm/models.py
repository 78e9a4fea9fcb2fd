from django.db import models

from apps.accounts.models import Owned


class Endpoint(Owned):
    """An OpenAI-compatible model."""

    name = models.CharField(max_length=100)
    base_url = models.CharField(max_length=500)
    model = models.CharField(max_length=200)
    sealed_key = models.TextField(blank=True)
    is_default = models.BooleanField(default=False)
    sees_images = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
