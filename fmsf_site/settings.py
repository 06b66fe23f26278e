"""Django settings, for one laptop and for many machines alike. See docs/configuration.md."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.conf import global_settings

from fmsf_site import CHECKOUT, limit_settings
from fmsf_site import environment as env
from fmsf_site.limit_settings import *  # noqa: F403

# Lets annotations such as ModelAdmin[Character] run.
django_stubs_ext.monkeypatch()

# The site's own settings

FMSF_DATA_DIR = env.DATA_DIR
FMSF_BACKUP_DIR = env.BACKUP_DIR
FMSF_BACKUPS_KEPT = env.BACKUPS_KEPT
FMSF_PUBLIC_URL = env.PUBLIC_URL
FMSF_LISTENS_ON = ("127.0.0.1", 0)  # The host and port, which the server sets as it starts.
FMSF_REDIS_URL = env.REDIS_URL
FMSF_SENDS_MAIL = env.SMTP is not None
FMSF_ERRORS_TO = env.ERRORS_TO
FMSF_LOG_FORMAT = env.LOG_FORMAT
FMSF_METRICS_TOKEN = env.METRICS_TOKEN
FMSF_BOT_PACE = env.BOT_PACE

# Django

DEBUG = env.DEBUG
SECRET_KEY = env.SECRET_KEY
ROOT_URLCONF = "fmsf_site.urls"
ASGI_APPLICATION = "fmsf_site.asgi.application"
TEST_RUNNER = "fmsf_site.test_runner.PytestRunner"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = env.TIME_ZONE

INSTALLED_APPS = [
    "fmsf_site",
    "fmsf_site.accounts",
    "fmsf_site.userdata",
    "fmsf_site.core",
    "tournaments",
    "games",
    "games.fencing",
    "binder",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "channels",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "fmsf_site.monitoring.middleware.monitor_requests",
    "django.middleware.security.SecurityMiddleware",
    "fmsf_site.core.middleware.NoIndexMiddleware",
    "fmsf_site.core.middleware.HttpsRedirectMiddleware",
    "fmsf_site.core.middleware.CompressPagesMiddleware",
    "csp.middleware.CSPMiddleware",
    "fmsf_site.accounts.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "fmsf_site.core.csrf.PreLoginTokenMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "fmsf_site.core.middleware.RejectNulMiddleware",
    "fmsf_site.core.middleware.ValidateAdminSelectionMiddleware",
    "fmsf_site.accounts.middleware.RememberUserMiddleware",
    "fmsf_site.core.bidi.BidiIsolationMiddleware",
    "games.middleware.note_contact",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(CHECKOUT or Path(__file__).parent) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = FMSF_DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "fmsf_site.core.static_files.Storage"},
}
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False  # They would slow the first start.

_handlers = {
    "console": {
        "class": "logging.StreamHandler",
        "formatter": FMSF_LOG_FORMAT,
        "filters": ["outages"],
    }
}
if FMSF_ERRORS_TO:
    _handlers["mail"] = {
        "class": "fmsf_site.monitoring.logs.ErrorMailHandler",
        "formatter": "plain",
    }
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "fmsf_site.monitoring.logs.PlainFormatter"},
        "json": {"()": "fmsf_site.monitoring.logs.JsonFormatter"},
    },
    "filters": {"outages": {"()": "fmsf_site.monitoring.logs.OutageFilter"}},
    "handlers": _handlers,
    "root": {"handlers": list(_handlers), "level": "WARNING"},
    "loggers": {
        # A 4xx is the visitor's mistake.
        "django": {"level": "INFO" if DEBUG else "ERROR"},
        "fmsf_site": {"level": "INFO" if FMSF_LOG_FORMAT == "json" else "WARNING"},
    },
}

# Security

_public_host = urlsplit(FMSF_PUBLIC_URL).hostname or "localhost"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS.append(f"[{_public_host}]" if ":" in _public_host else _public_host)
CSRF_TRUSTED_ORIGINS = [FMSF_PUBLIC_URL] if FMSF_PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = FMSF_PUBLIC_URL.startswith("https:")
if FMSF_PUBLIC_URL.startswith("https:"):
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    # W008 wants SECURE_SSL_REDIRECT, which HttpsRedirectMiddleware replaces.
    SILENCED_SYSTEM_CHECKS = ["security.W008"]
DATA_UPLOAD_MAX_NUMBER_FILES = None  # The first handler counts them, and knows who is asking.
FILE_UPLOAD_HANDLERS = [
    "fmsf_site.server.upload_limits.FileCountHandler",
    *global_settings.FILE_UPLOAD_HANDLERS,
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "worker-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["fmsf_site.accounts.backends.PasswordBackend"]
PASSWORD_HASHERS = [
    "fmsf_site.accounts.hashers.Argon2PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",  # For the hashes that 0.1.0 stored.
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["UserAttributeSimilarity", "MinimumLength", "CommonPassword"]
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = limit_settings.FMSF_GUEST_DAYS_WITH_CARDS * 24 * 60 * 60  # Faires are yearly.

ACCOUNT_ADAPTER = "fmsf_site.userdata.adapter.PendingCodesAdapter"
ACCOUNT_FORMS = {
    "login": "fmsf_site.accounts.forms.SignInForm",
    "signup": "fmsf_site.accounts.forms.SignUpForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
# Pages and the log use these words as names.
ACCOUNT_USERNAME_BLACKLIST = ["you", "bye", "former player", "the site", "the booth", "mint_codes"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False  # A family shares one address.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""  # The adapter puts the site's name there.
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # Guests sign up too. See OpenToGuestsMixin.
ACCOUNT_SESSION_REMEMBER = True
# allauth's limits by address would lock a crowd out. core/throttles/guesses.py limits guessing.
ACCOUNT_RATE_LIMITS = {
    "signup": None,
    "login": None,
    "login_failed": None,
    "reset_password": f"{limit_settings.FMSF_RESET_MAILS_AN_HOUR}/h/key",
    "change_password": f"{limit_settings.FMSF_PASSWORD_CHANGES_A_MINUTE}/m/user",
    "reauthenticate": f"{limit_settings.FMSF_CONFIRMATIONS_A_MINUTE}/m/user",
    "reset_password_from_key": None,
}
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "code"]  # Not "mfa", whose page is not served.
MFA_ADAPTER = "fmsf_site.userdata.adapter.SiteTwoFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True  # No address is ever verified, and none reserves an account.
MFA_REAUTHENTICATION_REQUIRED = False  # The forms ask for the password. See ConfirmationForm.
MFA_TOTP_TOLERANCE = 1  # A laptop in a tent has nothing to set its clock by.

DEFAULT_FROM_EMAIL = env.MAIL_FROM or f"no-reply@{_public_host}"
if env.SMTP:
    EMAIL_BACKEND = "fmsf_site.monitoring.mail.EmailBackend"
    EMAIL_HOST = env.SMTP.hostname
    EMAIL_USE_SSL = env.SMTP.scheme == "smtps"
    EMAIL_PORT = env.SMTP.port or (465 if EMAIL_USE_SSL else 587)
    EMAIL_HOST_USER = unquote(env.SMTP.username or "")
    EMAIL_HOST_PASSWORD = unquote(env.SMTP.password or "")
    EMAIL_USE_TLS = bool(EMAIL_HOST_USER) and not EMAIL_USE_SSL
    EMAIL_TIMEOUT = 10
else:
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "fmsf_site.accounts.backends.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "fmsf_site.core.api.BoundedJSONParser",
        "rest_framework.parsers.FormParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "fmsf_site.core.api.Pagination",
    "DEFAULT_THROTTLE_CLASSES": ["fmsf_site.core.throttles.api_requests.AccountRateThrottle"],
    "PAGE_SIZE": 100,
    "EXCEPTION_HANDLER": "fmsf_site.core.api.handle_exception",
    "DEFAULT_SCHEMA_CLASS": "fmsf_site.core.openapi.AutoSchema",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "The API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_PATCH": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "PARSER_WHITELIST": ["fmsf_site.core.api.BoundedJSONParser"],
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": [
        "fmsf_site.api_docs.add_tags",
        "fmsf_site.api_docs.add_introduction_and_socket",
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
    ],
}

# The database, and Redis or its in-process replacements

DATABASES = {"default": env.DATABASE}

CACHES: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if FMSF_REDIS_URL:
    # Sites with different databases can share one Redis without taking each other's tasks.
    _prefix = f"fmsf.{Path(env.DATABASE['NAME']).stem}"
    _timeouts = {"socket_connect_timeout": 2, "socket_timeout": 5}
    CACHES = {
        "default": {
            "BACKEND": "fmsf_site.core.cache.RedisWithFallbackCache",
            "LOCATION": FMSF_REDIS_URL,
            "KEY_PREFIX": _prefix,
            "OPTIONS": {**_timeouts, "socket_timeout": 2},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            # The list-based layer drops messages at capacity, and its groups expire.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": FMSF_REDIS_URL, **_timeouts}], "prefix": _prefix},
        }
    }
    CELERY_BROKER_URL = FMSF_REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": f"{_prefix}:", **_timeouts}
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    # With a prefetch limit, this broker's worker sleeps for two seconds whenever it is reached.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0

# The database holds all that is due, so a task may be lost: a sweep finds its work again.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "fmsf_site.server.scheduler:SteadyScheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "fmsf_site.monitoring.tasks.heartbeat": 5,
        "games.tasks.sweep": 2,
        "games.tasks.tidy": 60,
        "games.tasks.total_up": 60 * 60,
        "tournaments.tasks.sweep": 2,
        "tournaments.tasks.continue_series": 60,
        "fmsf_site.backups.tasks.back_up_if_due": 5 * 60,
        "binder.tasks.tidy": 60 * 60,
        "fmsf_site.accounts.tasks.tidy": 60 * 60,
    }.items()
}
