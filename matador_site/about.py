"""`/about/` and `/privacy/`. The retention periods shown are read from the code's constants."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.people.names import HELD_FOR
from games.policy import GUEST_LIMIT
from matador_site.backups import taking
from matador_site.sqlite import sqlite_file
from notifications.services import KEPT_FOR


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "site/about.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "guest_days": GUEST_LIMIT.days,
        "notification_days": KEPT_FOR.days,
        "name_days": HELD_FOR.days,
        "session_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "backups": taking.KEPT if sqlite_file() else None,
        "push_enabled": settings.PUSH_ENABLED,
    }
    return render(request, "site/privacy.html", context)
