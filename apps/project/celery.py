"""The Celery application. Its settings are the CELERY_ names in settings.py."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "apps.project.settings")

app = Celery("adsteward")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Without this, a shared task sent from a request's thread would go to an application with no broker.
app.set_default()
