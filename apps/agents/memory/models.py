from typing import Self

from django.db import models

from apps.accounts.models import Member, Owned
from apps.search.models import Collection

LONGEST = 300  # characters
MOST = 200  # for a member


class Memory(Owned):
    """Something that a member asked to have remembered, in their own words."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="memories")
    text = models.CharField(max_length=LONGEST)
    # When it states a target, which a later one for the same metric replaces.
    metric = models.CharField(max_length=20, blank=True)
    target = models.FloatField(null=True)
    # Where it is indexed. None is, until its member has more than a prompt holds.
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "metric"], condition=~models.Q(metric=""), name="one_target")
        ]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        """Not even an operator sees another's."""
        return cls.objects.filter(member=member).order_by("-created_at")
