"""The product's settings, on a scratch home of this test run's own."""

import os
import secrets
from pathlib import Path

# Each of pytest's workers has servers of its own. Processes that a test starts inherit the name, and so share them.
RUN = os.environ.setdefault("ADSTEWARD_TEST_RUN", f"test_{secrets.token_hex(4)}") + os.getenv("PYTEST_XDIST_WORKER", "")
os.environ["ADSTEWARD_HOME"] = str(Path("/tmp") / f"adsteward-{RUN}")
os.environ["ADSTEWARD_SECRET_KEY"] = f"the secret key of {RUN}, which lasts only as long as that run"
# Search is by keyword, and nothing is downloaded, unless a test asks for a model of tests/search/fixtures.py.
os.environ["ADSTEWARD_EMBEDDING_MODEL"] = "none"

from apps.project.settings import *  # noqa: E402, F403
from apps.project.settings import CHANNEL_LAYERS, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Look for a static file when it is asked for. Otherwise every new test client lists them all.
WHITENOISE_AUTOREFRESH = True

# Runs side by side may share the servers of DATABASE_URL and REDIS_URL.
DATABASES["default"]["TEST"] = {"NAME": RUN}
CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = RUN
CELERY_TASK_DEFAULT_QUEUE = RATES_PREFIX = RUN
