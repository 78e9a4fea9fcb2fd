"""Django's settings. docs/configuration.md lists the environment variables that change them."""

import os
import ssl
from importlib.metadata import distribution
from pathlib import Path

import dj_database_url
import django_stubs_ext
from django.utils.translation import gettext_lazy as _

from apps.project import addresses
from apps.project.home import Home, cache_folder
from apps.project.mail import mail_server
from apps.project.monitoring import logs
from apps.search.weights import DEFAULT_MODEL

django_stubs_ext.monkeypatch()

# The root of templates, static, fixtures and locale: inside the package when installed, else the checkout.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1]

_HOME = Home.current()
SECRET_KEY = os.environ.get("ADSTEWARD_SECRET_KEY") or _HOME.secret_key()
DATABASE_URL = os.environ.get("DATABASE_URL") or _HOME.database_url
REDIS_URL = os.environ.get("REDIS_URL") or _HOME.redis_url

# The private hosts that operators may point at, and the servers that they never may. The embedded ones have no port.
ALLOW_HOSTS = os.environ.get("ADSTEWARD_ALLOW_HOSTS", "")
OWN_SERVERS = addresses.own_servers(os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", ""))

PUBLIC_URL = os.environ.get("ADSTEWARD_PUBLIC_URL", "").rstrip("/")
ALLOWED_HOSTS = addresses.allowed_hosts(os.environ.get("ADSTEWARD_HOST", ""), PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = addresses.trusted_origins(PUBLIC_URL)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://") if SECURE_SSL_REDIRECT else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SECURE_SSL_REDIRECT

_MAIL = mail_server(os.environ.get("ADSTEWARD_SMTP_URL", ""))
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _MAIL.host, _MAIL.port, _MAIL.user, _MAIL.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _MAIL.scheme == "smtp", _MAIL.scheme == "smtps"
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = os.environ.get("ADSTEWARD_MAIL_FROM") or _MAIL.user

INSTALLED_APPS = [
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.staticfiles",
    "axes",
    "django_cotton",
    "django_filters",
    "django_htmx",
    "ninja",
    "apps.core",
    "apps.accounts",
    "apps.jobs",
    "apps.outbox",
    "apps.traces",
    "apps.releases",
    "apps.configuration",
    "apps.llm",
    "apps.search",
    "apps.tools",
    "apps.ads",
    "apps.cards",
    "apps.scenes",
    "apps.knowledge",
    "apps.agents",
    "apps.advisor",
    "apps.stories",
    "apps.evaluation",
    "apps.tickets",
    "apps.overview",
    "apps.chat",
    "apps.protocols",
    "apps.erasure",
    "apps.project",
    "django.contrib.auth",  # after accounts, whose changepassword command must win
]

# The tool editor posts up to 400 rows of 17 controls.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "apps.project.static.StaticFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "apps.accounts.middleware.MemberMiddleware",
    "apps.core.middleware.InputMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "apps.project.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# A connection goes back to the pool after each request or task, and is checked before it is lent again.
DATABASES = {"default": dj_database_url.parse(DATABASE_URL, engine="apps.project.pool", conn_max_age=0)}
DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 24, "max_idle": 60}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "apps.chat.layer.ChannelLayer",
        # A subscriber only listens, so it needs a ping to find that its connection has gone.
        "CONFIG": {"hosts": [{"address": REDIS_URL, "health_check_interval": 30}]},
    }
}

# Questions that one web process takes on. As many again may wait for a model or a tool; the rest are told it is busy.
TURN_THREADS = int(os.environ.get("ADSTEWARD_TURN_THREADS") or 200)

# Questions, ratings and other changes of one member. It stops a runaway script, and no person comes near it.
WRITES_A_MINUTE = int(os.environ.get("ADSTEWARD_WRITES_A_MINUTE") or 3000)
RATES_PREFIX = "rates"

DEMO_CASES = os.environ.get("ADSTEWARD_DEMO_CASES") != "0"

# A name on the model hub, the absolute path of a folder, or "none".
EMBEDDING_MODEL = os.environ.get("ADSTEWARD_EMBEDDING_MODEL") or DEFAULT_MODEL
# The program that takes screenshots of cases. Blank looks on the PATH, and "none" takes none.
CHROMIUM = os.environ.get("ADSTEWARD_CHROMIUM", "")
MODEL_CACHE = cache_folder() / "models"

CELERY_BROKER_URL = addresses.broker_url(REDIS_URL)
CELERY_BROKER_USE_SSL = REDIS_URL.startswith("rediss://") and {"ssl_cert_reqs": ssl.CERT_REQUIRED}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
# Threads, not forks: they share one connection pool, and short jobs run beside long ones.
CELERY_WORKER_POOL = "threads"
JOB_THREADS = int(os.environ.get("ADSTEWARD_JOB_THREADS") or 8)
# No job gets the extra ones, so that ticks go on while every job hangs.
CELERY_WORKER_CONCURRENCY = JOB_THREADS + 4
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# It applies only to tasks acknowledged late, and we have none. Left unset, each restart of Valkey prints a warning.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "apps.accounts.authentication.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:login"
LOGIN_REDIRECT_URL = "/"
CSRF_FAILURE_VIEW = "apps.core.refusals.csrf_failure"
# The pair, so that a guesser locks out neither a shared office address nor the member they aim at.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # hours
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "apps.accounts.views.login.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

LANGUAGE_CODE = "en"
LANGUAGES = [("en", _("English")), ("zh-hans", _("Simplified Chinese"))]
LOCALE_PATHS = [ASSETS / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
TIME_ZONE = "UTC"
FILTERS_EMPTY_CHOICE_LABEL = _("All")

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", ("plotly", str(distribution("plotly").locate_file("plotly/package_data")))]
WHITENOISE_USE_FINDERS = True  # served from where they are, with no collectstatic

LOGGING_CONFIG = "apps.project.monitoring.logs.configure"
LOGGING = logs.configuration(
    level=(os.environ.get("ADSTEWARD_LOG_LEVEL") or "WARNING").upper(),
    form=os.environ.get("ADSTEWARD_LOG_FORMAT", "").lower(),
)
METRICS_TOKEN = os.environ.get("ADSTEWARD_METRICS_TOKEN", "")
WORKER_METRICS = os.environ.get("ADSTEWARD_WORKER_METRICS", "")
