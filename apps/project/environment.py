"""Checks the environment variables before the settings read them, where a mistake would be a traceback."""

import os
import re

from apps.core.outbound.rules import allowed_in
from apps.project.mail import mail_server
from apps.project.monitoring import otlp
from apps.project.terminal import CannotStart

SERVER = r"([^/?#\[\]]*@)?([^/?#@:\[\]]*|\[[\da-fA-F:]+\])(:\d{1,5})?"
ESCAPED = "with any symbols in the password percent-encoded"

FORMS = {
    "DATABASE_URL": (
        rf"postgres(ql)?://{SERVER}/[^/?#]+(\?.*)?",
        f"like postgres://user:password@host:5432/name, {ESCAPED}",
    ),
    "REDIS_URL": (
        rf"(rediss?://{SERVER}(/\d*)?|unix:///[^?]+)(\?.*)?",
        f"like redis://:password@host:6379/0, {ESCAPED}",
    ),
    "ADSTEWARD_PUBLIC_URL": (r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?/?", "like https://ads.example.com"),
    "ADSTEWARD_SMTP_URL": (
        r"smtp(s|\+plain)?://([^/?#\[\]]*@)?([\w.-]+|\[[\da-fA-F:]+\])(:[1-5]?\d{1,4})?/?",
        f"like smtps://user:password@host:465, {ESCAPED}",
    ),
    "ADSTEWARD_MAIL_FROM": (r"[^\s<>@]+@[\w.-]+|[^<>@,\r\n]*<[^\s<>@]+@[\w.-]+>", "like AdSteward <ads@example.com>"),
    "ADSTEWARD_JOB_THREADS": (r"[1-9]|1[0-6]", "a number from 1 to 16"),
    "ADSTEWARD_TURN_THREADS": (r"[1-9]\d{0,2}", "a number from 1 to 999"),
    "ADSTEWARD_WRITES_A_MINUTE": (r"\d{1,9}", "a number, or 0 for no limit"),
    "ADSTEWARD_DEMO_CASES": (r"[01]", "0 or 1"),
    "ADSTEWARD_LOG_LEVEL": (r"(?i)debug|info|warning|error", "DEBUG, INFO, WARNING or ERROR"),
    "ADSTEWARD_LOG_FORMAT": (r"(?i)text|json", "text or json"),
    "ADSTEWARD_METRICS_TOKEN": (r"[!-~]{16,}", "at least 16 characters of ASCII, with no spaces"),
    "ADSTEWARD_WORKER_METRICS": (r"([\w.-]+|\[[\da-fA-F:]+\]):[1-9]\d{0,4}", "like 0.0.0.0:9100"),
}


def check() -> None:
    for variable, (pattern, form) in FORMS.items():
        # The value is not quoted back, since it may hold a password.
        if (value := os.environ.get(variable)) and not re.fullmatch(pattern, value):
            raise CannotStart(f"{variable} must be {form}.")
    if os.environ.get("ADSTEWARD_WORKER_METRICS") and not os.environ.get("ADSTEWARD_METRICS_TOKEN"):
        raise CannotStart("ADSTEWARD_METRICS_TOKEN must be set, since ADSTEWARD_WORKER_METRICS is.")
    otlp.check()
    mail = mail_server(os.environ.get("ADSTEWARD_SMTP_URL", ""))
    if mail.host and "@" not in mail.user and not os.environ.get("ADSTEWARD_MAIL_FROM"):
        raise CannotStart("ADSTEWARD_MAIL_FROM must be set, since ADSTEWARD_SMTP_URL names no sender.")
    try:
        allowed_in(os.environ.get("ADSTEWARD_ALLOW_HOSTS", ""))
    except ValueError:
        raise CannotStart("ADSTEWARD_ALLOW_HOSTS must be like wiki.corp,db.corp:5432,10.1.0.0/16.") from None
