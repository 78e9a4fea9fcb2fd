from django.db import models

from apps.accounts.models import Owned


class Shipment(Owned):
    """What an organisation has been given. It outlives the stories, so one that is deleted does not come back."""

    # Of all the files.
    digest = models.CharField(max_length=64, blank=True)
    # By a story's name, the number of the last version that came from a file.
    versions = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_shipment_an_organisation")]
