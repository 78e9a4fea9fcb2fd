from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.accounts.models import Owned


class PlanGoal(Owned):
    """One plan's budget and bid. It refers to no `Entity`, since undoing an import deletes those."""

    account = models.ForeignKey("ads.AdAccount", models.CASCADE, related_name="+")
    external_id = models.TextField(blank=True)
    # Every name that the plan had when this was saved. They find it in reports that give no ids.
    names = ArrayField(models.TextField())
    budget = models.DecimalField(max_digits=14, decimal_places=2, null=True)
    bid = models.DecimalField(max_digits=14, decimal_places=2, null=True)
