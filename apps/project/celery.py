"""The Celery application. Its settings are the CELERY_ names in settings.py."""

import os
from typing import Any

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")

app = Celery("adsteward")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Without this, a shared task sent from a request's thread would go to an application with no broker.
app.set_default()


@setup_logging.connect
def keep_djangos_logging(**_signal: Any) -> None:
    """Celery sets up no logging of its own when this signal has a receiver."""
