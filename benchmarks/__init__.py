"""Speed, as ratios within one run: `make bench`, or `python -m benchmarks.NAME` for one with its own options.

Django is loaded here, on a scratch home, so that a benchmark can import models like any other module.
"""

import os
import secrets

import django
from django.apps import apps

# A test that imports a benchmark has Django loaded already, and must keep its own home.
if not apps.ready:
    # A benchmark fills its database with millions of rows, so it never takes the servers of a real instance.
    for variable in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(variable, None)
    os.environ["ADSTEWARD_HOME"] = f"/tmp/adsteward-benchmark-{secrets.token_hex(4)}"
    os.environ["ADSTEWARD_SECRET_KEY"] = secrets.token_urlsafe(50)
    os.environ["DJANGO_SETTINGS_MODULE"] = "apps.project.settings"
    django.setup()
