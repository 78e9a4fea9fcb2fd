from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from apps.accounts.models import Owned
from apps.advisor.copy.screen.reasons import Category

TERM_LENGTH = 60


class CopyTerm(Owned):
    text = models.CharField(max_length=TERM_LENGTH)
    # The text as it is compared. That can be longer, so it has no limit of its own.
    key = models.TextField(editable=False)
    category = models.CharField(max_length=20, choices=Category)
    safer = models.CharField(max_length=TERM_LENGTH, blank=True)
    exceptions = ArrayField(models.CharField(max_length=TERM_LENGTH), default=list, blank=True)
    is_on = models.BooleanField(default=True)
    is_shipped = models.BooleanField(default=False)
    # Until an operator saves it, a row only mirrors the shipped list, and follows it through upgrades.
    is_edited = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "key"], name="one_copy_term_a_key")]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("copy:edit", args=[self.id])
