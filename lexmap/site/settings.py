"""Settings. What an installation may change comes from the environment."""

import hashlib
import os
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from lexmap.site import services
from lexmap.site.folders import DEMO_MARK, SERVICE_VARIABLES, data_folder, secret_key
from lexmap.site.logs import shorten_outages

DATA_FOLDER = data_folder()
IS_DEMO = (DATA_FOLDER / DEMO_MARK).exists()
if IS_DEMO:  # its sample and its printed logins must never reach a real installation
    for _name in SERVICE_VARIABLES:
        os.environ.pop(_name, None)

# A wheel holds templates, static files and the manual inside the package; a checkout, beside it.
_package = Path(__file__).resolve().parent.parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = False
_own_key = secret_key(DATA_FOLDER)
SECRET_KEY = os.environ.get("LEXMAP_SECRET_KEY") or _own_key
if len(SECRET_KEY) < 50:
    raise ImproperlyConfigured("LEXMAP_SECRET_KEY must have 50 characters or more.")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("LEXMAP_HOSTS", "").replace(",", " ").split()

PUBLIC_URL = services.public_url()
PROXY = os.environ.get("LEXMAP_PROXY", "127.0.0.1")  # the one peer whose X-Forwarded-* are believed
if PUBLIC_URL:
    ALLOWED_HOSTS.append(str(urlsplit(PUBLIC_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    # Browsers' preload lists ask for a year, so nobody can enter the name there for good.
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "annotation.demo",
    "annotation.home",
    "annotation.upkeep",
    "annotation.trail",
    "annotation.wordnets",
    "annotation.editions",
    "annotation.experiments",
    "annotation.explorer",
    "annotation.corpora",
    "annotation.thesauri",
    "annotation.fingerprints",
    "annotation.hierarchies",
    "annotation.reports",
    "annotation.runs",
    "annotation.adjudication",
    "annotation.judging",
    "annotation.studies",
    "annotation.resources",
    "annotation.jobs",
    "annotation.accounts",
    "annotation.common",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "annotation.api.middleware.api_urls",
    "annotation.common.submissions.SubmitOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotation.accounts.middleware.LoginRequired",
    "annotation.trail.watching.middleware",
    "annotation.common.middleware.PossibleValues",
    "django.contrib.messages.middleware.MessageMiddleware",
    "annotation.common.failures.ExplainWrongMethod",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "lexmap.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "annotation.common.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "annotation.common.pages.installation",
                "annotation.studies.access.navigation",
                "annotation.wordnets.access.navigation",
            ],
        },
    }
]
MANUAL_FOLDER = _assets / "docs"
FORM_RENDERER = "annotation.common.forms.Renderer"

DATABASES = {"default": services.database(DATA_FOLDER)}
IS_EMBEDDED = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATA_PLACE = str(DATA_FOLDER) if IS_EMBEDDED else f"{DATABASES['default']['NAME']} in PostgreSQL"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT, _storage = services.storage(DATA_FOLDER)
STORAGES = {**global_settings.STORAGES, "default": _storage}
STORAGE_PLACE = os.environ.get("LEXMAP_STORAGE") or str(MEDIA_ROOT)
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
FILE_UPLOAD_PERMISSIONS = 0o600
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a judge may tick every suggestion

STATIC_URL = "/static/"
# The API's docs page. Installing django-ninja as an app would slow every command's start.
_ninja = find_spec("ninja")
assert _ninja and _ninja.origin
STATICFILES_DIRS = [_assets / "static", Path(_ninja.origin).with_name("static")]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600

# By name and address together: a classroom shares one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "annotation.accounts.middleware.attempted_name"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True

# Browsers share cookies between ports, so the demo would log its user out of the real thing.
INSTALLATION = hashlib.sha256(f"installation {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"lexmap-session-{INSTALLATION}"
CSRF_COOKIE_NAME = f"lexmap-csrf-{INSTALLATION}"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("id", "Indonesia")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [_package / "site" / "locale"]
TIME_ZONE = "UTC"

# Besides the recommended ones, the encoders that web users may choose. They can never type one.
ENCODERS = [
    name.strip() for name in os.environ.get("LEXMAP_ENCODERS", "").split(",") if name.strip()
]

# A TOML file in the form of wn's own index, which adds projects or points them at a mirror.
WN_INDEX = os.environ.get("LEXMAP_WN_INDEX", "")

REDIS_URL = services.redis_url()
BROKER_FILE = DATA_FOLDER / "broker.sqlite3"  # without Redis

_hours = os.environ.get("LEXMAP_BACKUP_HOURS") or ("24" if IS_EMBEDDED else "0")
if not _hours.isdecimal() or int(_hours) > 10_000:
    raise ImproperlyConfigured("LEXMAP_BACKUP_HOURS must be a whole number, up to 10000.")
BACKUP_HOURS = 0 if IS_DEMO else int(_hours)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {process} {name}: {message}", "style": "{"}
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [shorten_outages],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "annotation": {"level": "INFO"},
        "huggingface_hub": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "django": {"level": "ERROR", "handlers": []},
        "waitress.queue": {"level": "ERROR"},
    },
}
