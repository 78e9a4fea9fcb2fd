from django.db import models

from apps.accounts.models import Owned

NAME_LENGTH = 40


class OwnSale(Owned):
    """A sale that the advertiser added. Its id is its key."""

    account = models.ForeignKey("ads.AdAccount", models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    start = models.DateField()
    end = models.DateField()
    # It comes round on the same dates in every later year.
    yearly = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class SaleChange(Owned):
    """How one year of a sale differs for an account. With no year, it switches every year of it."""

    account = models.ForeignKey("ads.AdAccount", models.CASCADE, related_name="+")
    key = models.CharField(max_length=40)
    year = models.PositiveSmallIntegerField(null=True)
    # Null leaves it as it is otherwise.
    start = models.DateField(null=True)
    end = models.DateField(null=True)
    enabled = models.BooleanField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "key", "year"], name="one_change_a_year", nulls_distinct=False)
        ]
