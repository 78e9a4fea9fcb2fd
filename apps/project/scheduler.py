"""The scheduler's Celery application. It only sends ticks by name, so it spares itself loading Django's apps."""

import os
from typing import Any

from celery import Celery
from celery.signals import setup_logging
from django.conf import settings

from apps.jobs.schedule import BEAT
from apps.project.monitoring import logs

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")

app = Celery("adsteward", fixups=[])
app.config_from_object(settings, namespace="CELERY")
app.conf.beat_schedule = BEAT


@setup_logging.connect
def log_like_the_other_processes(**_signal: Any) -> None:
    logs.configure(settings.LOGGING)
