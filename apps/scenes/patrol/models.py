from django.db import models

from apps.accounts.models import Owned


class Watch(Owned):
    """A scene's last patrol. Its row is locked while an alarm is raised or cleared."""

    scene = models.OneToOneField("scenes.Scene", models.CASCADE, related_name="watch")
    checked_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(null=True)


class Alarm(Owned):
    scene = models.ForeignKey("scenes.Scene", models.CASCADE, related_name="alarms")
    version = models.PositiveIntegerField()
    recorded = models.ForeignKey("scenes.Recorded", models.SET_NULL, null=True, related_name="+")
    message = models.TextField()
    # The fields of the input that are gone or of another type, and those that are new.
    lost = models.JSONField(default=list)
    gained = models.JSONField(default=list)
    cleared_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scene"], condition=models.Q(cleared_at=None), name="one_alarm_a_scene")
        ]

    def __str__(self) -> str:
        return self.message
