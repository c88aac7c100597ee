"""The only settings file. docs/operating.md lists the variables that it reads."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import django_stubs_ext
from platformdirs import user_data_path

from common.handoff import EXPERT_QUEUE, LAB_QUEUE, QUEUES, RUN_QUEUE
from ops import environment, production

django_stubs_ext.monkeypatch()  # Lets typed code write ModelAdmin[User].

DEBUG = environment.switch("FAIRHAND_DEBUG", default=False)
DEMO = environment.switch("FAIRHAND_DEMO", default=False)
RATE_LIMITS = environment.switch("FAIRHAND_RATE_LIMITS", default=True)
LUCK_EFFORT = environment.one_of("FAIRHAND_LUCK", "full", "rough", "off")
BOT_DELAY = environment.seconds("FAIRHAND_BOT_DELAY", default=0.9)
ABSENCE_GRACE = environment.seconds("FAIRHAND_GRACE", default=45)
MOVE_CLOCK = environment.seconds("FAIRHAND_CLOCK", default=60)
SITE_URL = environment.origin("FAIRHAND_URL")
IS_HTTPS = SITE_URL.startswith("https:")
PRODUCTION = environment.switch("FAIRHAND_PRODUCTION", default=IS_HTTPS)
BEHIND_PROXY = environment.switch("FAIRHAND_BEHIND_PROXY", default=False)
OUTER_PROXIES = environment.networks("FAIRHAND_OUTER_PROXIES")
METRICS_TOKEN = environment.text("FAIRHAND_METRICS_TOKEN")
DATABASE_URL = environment.url("DATABASE_URL", "postgres", "postgresql", "pgsql")
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
LISTEN_HOST = environment.text("FAIRHAND_HOST") or "127.0.0.1"

DATA_DIR = Path(environment.text("FAIRHAND_DATA") or user_data_path("fairhand")).expanduser()
DATA_DIR = DATA_DIR.resolve() / "demo" if DEMO else DATA_DIR.resolve()
SECRET_KEY = environment.text("FAIRHAND_SECRET_KEY") or environment.stored_secret(
    DATA_DIR / "secret-key"
)

SECRET_KEY_FALLBACKS = environment.words("FAIRHAND_OLD_SECRET_KEYS")

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

INSTALLED_APPS = [
    "ops",
    "commands",
    "pages",
    "training.daily",
    "training.ladder",
    "training.luck",
    "training.puzzles",
    "clubs.events",
    "clubs.membership",
    "analysis",
    "moderation",
    "verify",
    "games",
    "ratings",
    "chat",
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "ops.monitoring.probes.ProbeMiddleware",
    "ops.monitoring.metrics.RequestMetricsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "ops.content_policy.ContentPolicyMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.middleware.KeptGuestMiddleware",
    "accounts.middleware.RenewSessionMiddleware",
    "accounts.middleware.BanMiddleware",
    "games.members_only.MembersOnlyMiddleware",
    "common.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pages.context.site",
            ]
        },
    }
]
STATIC_URL = "/static/"
PYODIDE_DIR = Path(environment.text("FAIRHAND_PYODIDE") or ASSETS_DIR / "node_modules/pyodide")
HAS_PYODIDE = (PYODIDE_DIR / "pyodide.mjs").exists()
HAS_CURVES = (PYODIDE_DIR.parent / "@noble/curves/ed25519.js").exists()
STATICFILES_DIRS = [ASSETS_DIR / "static", *([("pyodide", PYODIDE_DIR)] if HAS_PYODIDE else [])]
STORAGES = {"staticfiles": {"BACKEND": "ops.serving.static_files.VersionedStorage"}}

# With no public address set, the site answers to whatever name friends reach it by.
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "common.middleware.csrf_failure"
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = IS_HTTPS
SECURE_SSL_REDIRECT = IS_HTTPS and BEHIND_PROXY
SECURE_HSTS_SECONDS = int(environment.seconds("FAIRHAND_HSTS", default=365 * 24 * 3600)) * IS_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# A guest has no other way back to their account, so this is the longest that browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 3600
# Browsers share cookies between ports, so a demo needs its own name to spare a real guest's.
SESSION_COOKIE_NAME = "demo_sessionid" if DEMO else "sessionid"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
_SMTP = urlsplit(environment.url("FAIRHAND_SMTP_URL", "smtp", "smtps"))
CAN_SEND_EMAIL = bool(_SMTP.hostname and SITE_URL)
EMAIL_HOST, EMAIL_USE_SSL = _SMTP.hostname or "", _SMTP.scheme == "smtps"
EMAIL_PORT = _SMTP.port or (465 if EMAIL_USE_SSL else 587)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_SMTP.username or ""), unquote(_SMTP.password or "")
# Mail goes unencrypted only to a relay that takes no password, on a port other than 587.
EMAIL_USE_TLS = not EMAIL_USE_SSL and (EMAIL_PORT == 587 or bool(EMAIL_HOST_PASSWORD))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    environment.text("FAIRHAND_MAIL_FROM") or f"fairhand@{urlsplit(SITE_URL).hostname}"
)
PASSWORD_RESET_TIMEOUT = 3600
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

SQLITE_FILE = DATA_DIR / "fairhand.sqlite3"
DATABASES: dict[str, Any]
if DATABASE_URL:
    _POSTGRES = dj_database_url.parse(DATABASE_URL, "ops.postgres")
    _POSTGRES["OPTIONS"] = {
        "connect_timeout": 10,
        # These end a connection whose other end has vanished, as after a failover.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "tcp_user_timeout": 15_000,
        **_POSTGRES.get("OPTIONS", {}),
        "pool": {
            "min_size": 2,
            "max_size": 18,
            "timeout": 1,  # For each try: ops.postgres makes several.
            "reconnect_timeout": 1,  # By default it backs off for minutes after an outage.
        },
    }
    DATABASES = {"default": _POSTGRES}
else:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": SQLITE_FILE,
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL:
    # The pub/sub layer outlives a restart of Redis, which the core layer does not.
    _LAYER = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}]},
    }
    _CACHE = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
else:
    _LAYER = {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}
    _CACHE = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
CHANNEL_LAYERS = {"default": _LAYER}
CACHES = {"default": _CACHE}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"polling_interval": 0.1}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in QUEUES}
CELERY_TASK_ROUTES = {
    "games.clear_away": {"queue": LAB_QUEUE},
    "games.deliver_facts": {"queue": RUN_QUEUE},
    "games.sweep_experts": {"queue": EXPERT_QUEUE},
    "luck.sweep": {"queue": LAB_QUEUE},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": max(30, seconds)}}
    for task, seconds in [
        ("events.sweep", 2),
        ("games.sweep", 5),
        ("games.sweep_experts", 5),
        ("games.deliver_facts", 5),
        ("verify.sweep", 5),
        ("luck.sweep", 10),
        ("ratings.even_out", 60),
        ("games.clear_away", 600),
        ("daily.publish", 600),
    ]
}

USE_I18N = False
TIME_ZONE = "UTC"
JSON_LOGS = environment.switch("FAIRHAND_JSON_LOGS", default=PRODUCTION)
LOG_LEVEL = environment.one_of("FAIRHAND_LOG_LEVEL", "warning", "info", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "own": {"()": "ops.monitoring.logs.Formatter", "as_json": JSON_LOGS, "debug": DEBUG}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "own"}},
    "root": {"handlers": ["console"], "level": LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Scanners ask for other hosts all day, and each would log a traceback.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

if PRODUCTION:
    production.refuse_unsafe(globals())
