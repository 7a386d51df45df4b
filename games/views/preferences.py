"""The preferences page, for accounts and guests alike."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.login.guests import acting_player, current_player
from accounts.refusals import RefusedError
from games.forms.preferences import PreferencesForm
from games.services.players.preferences import set_preferences


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    is_posted = request.method == "POST"
    if is_posted:
        form = PreferencesForm(request.POST)
    else:
        own = current_player(request)
        form = PreferencesForm(instance=own, initial={"face": own and own.shown_face})
    if not form.is_valid():
        return render(
            request, "games/preferences.html", {"form": form}, status=400 if is_posted else 200
        )
    try:
        with acting_player(request) as player:
            set_preferences(player=player, **form.cleaned_data)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return render(request, "games/preferences.html", {"form": form}, status=400)
    messages.success(request, _("Your preferences are saved."))
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours and back.isprintable() else "preferences")
