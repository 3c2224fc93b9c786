"""One set of settings for a laptop and a server. docs/reference/hosting.md lists the variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from league.core import limits
from league.site.folders import ASSETS, DATABASE_NAME, data_folder, secret_key

DATA_FOLDER = data_folder()
DEMO = os.environ.get("EVENSIDE_DEMO") == "1"
# The site's address when an HTTPS proxy stands in front of it, and where that proxy is.
PUBLIC_URL = os.environ.get("EVENSIDE_PUBLIC_URL", "").rstrip("/")

PROXY_ADDRESS = os.environ.get("EVENSIDE_PROXY", "127.0.0.1")

WEBHOOKS_LOCAL = os.environ.get("EVENSIDE_WEBHOOKS_LOCAL") == "1"

DEBUG = False
SECRET_KEY = lazy(secret_key, str)(DATA_FOLDER)
ROOT_URLCONF = "league.site.urls"
WSGI_APPLICATION = "league.site.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
# Each under its own name, so that whoever is lost in another language finds it.
LANGUAGES = [("en-gb", "English"), ("de", "Deutsch"), ("pl", "Polski")]
LOCALE_PATHS = [Path(__file__).parents[1] / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
FORM_RENDERER = "league.core.forms.FieldRenderer"

INSTALLED_APPS = [
    "league",
    "ratings",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "league.site.middleware.keep_writes_whole",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "league.site.middleware.compress_live_parts",
    "league.site.language.isolate_users_text",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "league.site.middleware.LeagueMiddleware",
    "league.calls.middleware.stamp_live_parts",
    "league.accounts.sign_in.remember_browsers",
    "axes.middleware.AxesMiddleware",
]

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
                "league.site.middleware.site_context",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "league.templatetags.looks",
                "league.templatetags.scoreboard",
                "template_partials.templatetags.partials",
            ],
        },
    }
]

WRITER_WAITS_SECONDS = 20
SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / DATABASE_NAME,
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A writer takes the lock first and waits its turn, so it cannot fail half way.
        "transaction_mode": "IMMEDIATE",
        "timeout": WRITER_WAITS_SECONDS,
        # No WAL: the league stays one file, and clear of WAL's faults before SQLite 3.51.3.
        # A long write keeps up to 200 MB in memory, which lets readers in until it commits.
        "init_command": "PRAGMA synchronous = FULL; PRAGMA cache_spill = 50000",
    },
}
DATABASES = {"default": SQLITE}
if url := os.environ.get("DATABASE_URL"):
    DATABASES["default"] = {**dj_database_url.parse(url, conn_health_checks=True)}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    # One for each poll, page and writer that `serve` runs at once.
    pool = {"min_size": 1, "max_size": 15, "max_idle": 60, "timeout": 5}
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = pool
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 5_000},  # a rate limit for every phone in a big room
    }
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "league.site.storage.VersionedStaticStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 7 * 24 * 3600

# A laptop's address changes from party to party. Nothing secret is built from the Host header.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "127.0.0.1", "localhost"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # Other sites may share the domain: binding them to HTTPS is not this site's decision.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers reject it on plain HTTP

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_FAILURE_VIEW = "league.core.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.FORM_FIELDS
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "league.accounts.sign_in.AnyLetterCase",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# By name and address together, so that a prankster locks out only their own phone.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = limits.WRONG_PASSWORDS
AXES_COOLOFF_TIME = 0.1  # hours
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "league.accounts.sign_in.counted_name"
AXES_ENABLE_ADMIN = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "league.core.errors.locked_out"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["league.core.api.access.OrganiserToken"],
    "DEFAULT_PERMISSION_CLASSES": ["league.core.api.access.VisitorsRead"],
    "DEFAULT_THROTTLE_CLASSES": ["league.core.api.access.AllButOrganisers"],
    "DEFAULT_PARSER_CLASSES": ["league.core.api.conventions.LimitedJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "league.core.api.conventions.Pages",
    "EXCEPTION_HANDLER": "league.core.api.conventions.answer_error",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Evenside",
    "VERSION": "1",
    "DESCRIPTION": "Players are written by name, games and events by slug. "
    'Bad input is a 400 of the form `{"field": ["cause"]}`.',
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "ColumnKindEnum": "league.core.picture_columns.KINDS",
        "FormatEnum": "league.tournaments.api.bodies.FORMAT_NAMES",
        "JoinRequestStatusEnum": "league.models.joining.JoinRequest.Status",
        "MarginEnum": "league.models.matches.Match.MARGINS",
        "SeasonStatusEnum": "league.models.seasons.Season.Status",
        "ServerResultStatusEnum": "league.models.servers.ServerResult.Status",
        "WebhookFormatEnum": "league.models.webhooks.Webhook.Format",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "league.core.api.schema.describe_errors",
    ],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/icon.svg",
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {"tidy": {"()": "league.site.logs.TidyRecords"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "timed", "filters": ["tidy"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}
