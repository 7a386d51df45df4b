"""One settings module for every use. docs/hosting.md lists the variables that it reads."""

from typing import Any

import django_stubs_ext
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from matador_site import environment
from matador_site.environment import ASSET_DIR, env

# Lets annotations such as ModelAdmin[Table] run.
django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.kept_secret(DATA_DIR / "secret_key", size=50)
DEBUG = environment.flag("MATADOR_DEBUG")
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *(host.strip() for host in env.list("MATADOR_ALLOWED_HOSTS", default=[])),
]
# `serve --host` sets this, so that invitations made on the server's own screen work on a phone.
NETWORK_HOST = ""
# `serve` sets this on PostgreSQL, where each of a site's processes has its own heartbeat.
PROCESS_NAME = ""
MATADOR_PACE = environment.pace()
PUZZLE_STOCK = environment.count("MATADOR_PUZZLE_STOCK", default=20)

if HTTPS_HOST := environment.https_host():
    ALLOWED_HOSTS.append(HTTPS_HOST)
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These checks ask for HSTS on subdomains and for preloading. Both are the host's decision.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
else:
    # Browsers ignore this header on plain HTTP, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "daphne",
    "servestatic",
    "matador_site",
    "realtime",
    "accounts",
    "notifications",
    "games",
    "study",
    "puzzles",
    "clubs",
    "moderation",
    "api",
    "allauth",
    "allauth.account",
    "channels",
    "django_htmx",
    "matador_site.admin_config.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "matador_site.server.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "matador_site.middleware.responses.ContentSecurityPolicyMiddleware",
    "matador_site.middleware.links.PastedLinkMiddleware",
    "matador_site.middleware.links.FormAddressMiddleware",
    "matador_site.middleware.repeats.RepeatedPressMiddleware",
    "matador_site.middleware.sessions.RenewingSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "matador_site.middleware.responses.DatabaseTroubleMiddleware",
    "accounts.pages.middleware.RateLimitMiddleware",
    "notifications.middleware.ReadOnVisitMiddleware",
    "accounts.pages.middleware.VisitorMiddleware",
]
CSRF_FAILURE_VIEW = "matador_site.middleware.links.out_of_date"
ROOT_URLCONF = "matador_site.urls"
ASGI_APPLICATION = "matador_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [ASSET_DIR / "locale"]
LANGUAGES = [
    (code, LANG_INFO[code]["name_local"])
    for code in ["en", *sorted(to_language(path.name) for path in ASSET_DIR.glob("locale/*/"))]
]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
TIME_ZONE = "UTC"

DATABASES = {"default": environment.database(DATA_DIR)}
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "realtime.layers.LocalChannelLayer"}}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "matador_site.local_cache.LocalCache",
        # Rate limits live here, and the default of 300 entries would forget them early.
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
if REDIS_URL := environment.redis_url():
    CHANNEL_LAYERS["default"] = {"BACKEND": "realtime.relay.RelayLayer"}
    CACHES["default"] = {
        "BACKEND": "matador_site.cache.SharedCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"pool_class": "matador_site.cache.SharedPool"},
    }

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.pages.context_processors.visitor",
                "games.context_processors.banners",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSET_DIR / "templates" / "jinja2"],
        "OPTIONS": {"environment": "games.presenters.jinja.environment"},
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# `serve` collects hashed, compressed files. Other launchers serve them from their source folders.
COLLECT_STATIC = environment.flag("MATADOR_COLLECT_STATIC")
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSET_DIR / "static"]
SERVESTATIC_USE_FINDERS = not COLLECT_STATIC
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {
        "BACKEND": "matador_site.server.static_files.HashedStaticStorage"
        if COLLECT_STATIC
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}

_mail = environment.mail()
globals().update(_mail)
MAIL_ENABLED = bool(_mail)
EMAIL_BACKEND = "notifications.mail.QueueBackend"
SENDING_EMAIL_BACKEND = _mail.get("EMAIL_BACKEND")
# RFC 5321 gives a server ten minutes to accept a mail. Giving up sooner sends it twice.
EMAIL_TIMEOUT = 600
DEFAULT_FROM_EMAIL = environment.sender(is_needed=MAIL_ENABLED)
ERROR_EMAIL = environment.error_address(can_send=MAIL_ENABLED)

# For links in mail and pushes. Without HTTPS, `serve` replaces this with the address it serves.
SITE_URL = f"https://{HTTPS_HOST}" if HTTPS_HOST else "http://127.0.0.1:8000"
PUSH_ENABLED = bool(HTTPS_HOST)
PUSH_KEY = environment.kept_secret(DATA_DIR / "push_key", size=32) if PUSH_ENABLED else ""
PUSH_SERVICES = (
    r"fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com"
)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in (
        "UserAttributeSimilarityValidator",
        "MinimumLengthValidator",
        "CommonPasswordValidator",
        "NumericPasswordValidator",
    )
]
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_ADAPTER = "accounts.login.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.login.forms.SignupForm",
    "login": "accounts.login.forms.LoginForm",
    "change_password": "accounts.login.forms.ChangePasswordForm",
    "reauthenticate": "accounts.login.forms.ReauthenticateForm",
    "add_email": "accounts.login.forms.AddEmailForm",
    "reset_password": "accounts.login.forms.ResetPasswordForm",
}
# allauth's own limiter is off, because accounts/pages/limits.py counts for its pages too.
ACCOUNT_RATE_LIMITS = False
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_TIMEOUT = 60
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_ENABLED else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# With this, allauth lets accounts share an address. Our sign-up form refuses a confirmed one.
ACCOUNT_PREVENT_ENUMERATION = "strict"

_MINUTE, _HOUR = 60, 3600
# Each limit is (most tries, period in seconds, whether to count by network address or by key). A
# club shares one address, so limits by address leave room for everyone arriving at once.
RATE_LIMITS = {
    "signup": [(200, _MINUTE, "address"), (600, _HOUR, "address")],
    "guest": [(200, _MINUTE, "address"), (600, _HOUR, "address")],
    "login": [(300, _MINUTE, "address")],
    "password_guess": [(150, _MINUTE, "address"), (5, 5 * _MINUTE, "key")],
    "reauthenticate": [(10, _MINUTE, "key")],
    "change_password": [(5, _MINUTE, "key")],
    "reset_password": [(100, _MINUTE, "address"), (5, _MINUTE, "key")],
    "use_reset_link": [(100, _MINUTE, "address")],
    "manage_email": [(10, _MINUTE, "key")],
    "confirm_email": [(1, 3 * _MINUTE, "key")],
    "chat": [(5, 15, "key")],
    "report": [(10, _HOUR, "key")],
    "challenge": [(30, _MINUTE, "key"), (100, _HOUR, "key"), (600, _HOUR, "address")],
    "club": [(10, _HOUR, "key")],
    "event": [(60, _HOUR, "key")],
    "hint": [(60, _MINUTE, "key")],
    "analysis": [(900, _MINUTE, "key"), (3000, _MINUTE, "address")],
    "upload": [(30, _MINUTE, "address"), (200, _HOUR, "address")],
    "review": [
        *[(10, _MINUTE, "key"), (100, _HOUR, "key")],
        *[(200, _MINUTE, "address"), (2000, _HOUR, "address")],
    ],
    "check": [(120, _MINUTE, "address")],
    "export": [(5, _HOUR, "key")],
    "api": [(3000, _MINUTE, "key")],
    "api_address": [(3000, _MINUTE, "address")],
    "api_table": [(120, _MINUTE, "key")],
    "api_records": [(30, _MINUTE, "address")],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line"},
        "mail": {"class": "matador_site.error_mail.Handler", "formatter": "line", "level": "ERROR"},
    },
    "root": {"handlers": ["console", "mail"] if ERROR_EMAIL else ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # The pool would log a warning each second while PostgreSQL is down.
        "psycopg.pool": {"level": "ERROR"},
    },
}
