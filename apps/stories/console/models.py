from django.db import models

from apps.accounts.models import Owned


class RouteDay(Owned):
    """The turns of one day that is over, in UTC, so that the overview counts each trace only once."""

    day = models.DateField()
    workflow = models.PositiveIntegerField(default=0)
    story = models.PositiveIntegerField(default=0)
    policy = models.PositiveIntegerField(default=0)
    # Of the policy's turns: their model calls, how many of them had a price, and what those cost.
    model_calls = models.PositiveIntegerField(default=0)
    priced = models.PositiveIntegerField(default=0)
    cost = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "day"], name="one_route_count_a_day")]

    @property
    def turns(self) -> int:
        return self.workflow + self.story + self.policy
