"""`/accounts/tokens/`, where a player makes and revokes their tokens."""

from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models.tokens import TOKEN_NAME_LENGTH
from accounts.refusals import RefusedError
from accounts.words.text import LineField
from api.tokens import make_token


class TokenForm(Form):
    name = LineField(
        label=gettext_lazy("Name"),
        help_text=gettext_lazy("What it is for, so that you know which to revoke."),
        max_length=TOKEN_NAME_LENGTH,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    """List, create or revoke the player's tokens. A new token is shown only in this response."""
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
    return render(request, "api/tokens.html", context, status=400 if form.errors else 200)
