"""The product's settings, with a quick hash: the real one costs a second at each log-in. test_up.py keeps that one."""

from apps.project.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
INSTALLED_APPS = [*INSTALLED_APPS, "tests.journeys.probe"]  # noqa: F405
