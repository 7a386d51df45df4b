from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.blocking import set_block
from accounts.forms import SignupForm
from accounts.guests import current_player
from accounts.models import NAME_TAKEN, User

View = Callable[..., HttpResponse]


class SignupView(views.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the insert.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)


def only_with_mail(view: View) -> View:
    """A site that cannot send mail does not have the pages that promise to."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.MAIL_ENABLED:
            raise Http404
        return view(request, **kwargs)

    return guarded


@require_POST
def block(request: HttpRequest, name: str) -> HttpResponse:
    return _set_block(request, name, blocked=True)


@require_POST
def unblock(request: HttpRequest, name: str) -> HttpResponse:
    return _set_block(request, name, blocked=False)


def _set_block(request: HttpRequest, name: str, *, blocked: bool) -> HttpResponse:
    other = get_object_or_404(User, username__iexact=name)
    player = current_player(request)
    if player is None:
        return redirect_to_login(other.get_absolute_url())
    if player == other:
        messages.error(request, _("You cannot block yourself."))
    else:
        set_block(blocker=player, other=other, blocked=blocked)
    return redirect(other)
