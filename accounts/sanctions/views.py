"""`/accounts/standing/`, where a player reads their sanctions and appeals against them."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import Form, Textarea
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.login.guests import current_player
from accounts.models.sanctions import MAX_APPEAL_LENGTH
from accounts.sanctions.standing import lodge_appeal, mark_read
from accounts.words.text import PlainField


class AppealForm(Form):
    text = PlainField(
        label=gettext_lazy("Why should this be looked at again?"),
        max_length=MAX_APPEAL_LENGTH,
        widget=Textarea({"rows": 4}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def standing(request: HttpRequest) -> HttpResponse:
    """List the player's sanctions, each with its appeal or with a form to appeal."""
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
