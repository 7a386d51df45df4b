"""Views in which a player downloads their data or deletes their account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.login.forms import ReauthenticateForm
from accounts.pages.limits import count_against_limit
from accounts.pages.streams import Stream
from accounts.refusals import RefusedError
from accounts.spelling import unaccented
from games import hooks
from games.selectors.export import personal_data
from games.services.players.deletion import delete_account


@require_POST
def export(request: HttpRequest) -> HttpResponseBase:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("account_overview"))
    count_against_limit(request, "export", key=request.user.pk)
    name = unaccented(request.user.username)
    return Stream(
        personal_data(request.user),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="matador-{name}.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=request.user)
    if form.is_valid():
        try:
            delete_account(player=request.user)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.info(request, _("Your account has been deleted."))
            return redirect("home")
    warnings = [warning(request.user) for warning in hooks.deletion_warnings]
    return render(request, "account/delete.html", {"form": form, "warnings": warnings})
