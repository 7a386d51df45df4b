from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.blocking import set_block
from accounts.forms import AppealForm, SignupForm
from accounts.guests import current_player
from accounts.models import NAME_TAKEN, User
from accounts.standing import lodge_appeal, mark_read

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
    other = get_object_or_404(User.objects.named(name))
    player = current_player(request)
    if player is None:
        return redirect_to_login(other.get_absolute_url())
    if player == other:
        messages.error(request, _("You cannot block yourself."))
    else:
        set_block(blocker=player, other=other, blocked=blocked)
    return redirect(other)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def standing(request: HttpRequest) -> HttpResponse:
    """A player's sanctions, each with its appeal or the form for one."""
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    mark_read(player)
    entries = []
    for sanction in player.sanctions.select_related("appeal"):
        is_posted = request.POST.get("sanction") == str(sanction.pk)
        form = AppealForm(request.POST if is_posted else None, auto_id=f"%s-{sanction.pk}")
        if form.is_valid():
            if not lodge_appeal(sanction=sanction, text=form.cleaned_data["text"]):
                messages.error(request, _("You have appealed against that already."))
            return redirect("standing")
        entries.append((sanction, form))
    return render(request, "account/standing.html", {"entries": entries})
