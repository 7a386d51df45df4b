"""Choosing a language."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.pages.links import page_before


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    """Save the chosen language in a cookie and on the account. With none, use the browser's."""
    chosen, response = request.POST.get("language", ""), redirect(page_before(request))
    if chosen not in dict(settings.LANGUAGES):
        chosen = ""
    lasts = settings.LANGUAGE_COOKIE_AGE if chosen else 0
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, chosen, max_age=lasts, samesite="Lax")
    User.objects.filter(pk=request.user.pk or 0).update(language=chosen)
    return response
