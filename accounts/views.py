from typing import Any

from allauth.account import views
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.forms import AppealForm, SignupForm, TokenForm
from accounts.guests import current_player
from accounts.limits import try_again_in, wait_for
from accounts.links import page_before
from accounts.models import NAME_TAKEN, User
from accounts.refusals import RefusedError
from accounts.standing import lodge_appeal, mark_read
from accounts.tokens import make_token


class SignupView(views.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the insert.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)


class EmailView(views.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Change, remove or confirm an address. allauth drops an early second link in silence."""
        email = request.POST.get("email", "").strip().lower()
        wait = wait_for(request, "confirm_email", key=email)
        if wait and settings.MAIL_ENABLED and "action_remove" not in request.POST:
            line = _("A link was sent to that address a moment ago. %(advice)s")
            messages.error(request, line % {"advice": try_again_in(wait)})
            return redirect("account_email")
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        addresses = EmailAddress.objects.filter(user=self.request.user).order_by("-verified", "pk")
        return super().get_context_data(**kwargs) | {"addresses": addresses}


class PasswordResetView(views.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_ENABLED:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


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


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    """Keep a language on the browser and on the account. With none, follow the browser again."""
    chosen, response = request.POST.get("language", ""), redirect(page_before(request))
    if chosen not in dict(settings.LANGUAGES):
        chosen = ""
    lasts = settings.LANGUAGE_COOKIE_AGE if chosen else 0
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, chosen, max_age=lasts, samesite="Lax")
    User.objects.filter(pk=request.user.pk or 0).update(language=chosen)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    """A player's tokens. A new one is in this answer, and nowhere else."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    own, secret = request.user.tokens.all(), ""
    if revoked := request.POST.get("revoke"):
        own.filter(pk__in=[token.pk for token in own if str(token.pk) == revoked]).delete()
        return redirect("tokens")
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            secret, form = make_token(player=request.user, **form.cleaned_data), TokenForm()
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "tokens": own, "secret": secret}
    return render(request, "account/tokens.html", context, status=400 if form.errors else 200)
