from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Owned


class Withdrawal(Owned):
    """A version that the system took offline, with the runs that counted."""

    class Cause(models.TextChoices):
        FAILING = "failing", _("It kept failing")
        DISLIKED = "disliked", _("It kept being rated down")

    story = models.ForeignKey("stories.StoredStory", models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()
    cause = models.CharField(max_length=20, choices=Cause)
    bad = models.PositiveIntegerField()
    judged = models.PositiveIntegerField()
    askers = models.PositiveIntegerField()

    @property
    def reason(self) -> str:
        if self.cause == self.Cause.FAILING:
            words = _("Version %(version)d failed in %(bad)d of %(judged)d runs, for %(askers)d askers.")
        else:
            words = _("Version %(version)d was rated down in %(bad)d of %(judged)d ratings, by %(askers)d askers.")
        return words % {"version": self.version, "bad": self.bad, "judged": self.judged, "askers": self.askers}
