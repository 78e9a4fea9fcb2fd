from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Owned

LONGEST = 3650


class Retention(Owned):
    days = models.PositiveIntegerField(
        _("Days to keep a trace"),
        default=0,
        validators=[MaxValueValidator(LONGEST)],
        help_text=_("Older traces are deleted each night. With 0, all are kept."),
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation"], name="one_retention_an_organisation")]
