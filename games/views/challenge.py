"""`/players/NAME/challenge/`"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.login.guests import acting_player, current_player
from accounts.models import User
from accounts.pages.limits import count_against_limit
from accounts.people.following import takes_challenges
from accounts.refusals import RefusedError
from games.forms.new_table import ChallengeForm, unrated_if_needed
from games.models import Seat
from games.refusals import Refusal
from games.selectors.duels import last_book
from games.services.players.preferences import remember_book, remember_choices
from games.services.seating import challenges


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    opponent, viewer = get_object_or_404(User.objects.named(name)), current_player(request)
    last_challenge = viewer.last_choices.get("challenge", {}) if viewer else {}
    last = last_challenge | {"book": last_book(viewer)}
    form = ChallengeForm(request.POST if request.method == "POST" else None, initial=last)
    context: dict[str, object] = {"form": form, "opponent": opponent}
    try:
        if viewer:
            challenges.check_may_ask(viewer, opponent)
        elif not takes_challenges(opponent, None):
            raise RefusedError(Refusal.NO_CHALLENGES, name=opponent)
    except RefusedError as refusal:
        asked = (
            Seat.objects.filter(awaits_answer=True)
            .filter(player=opponent, table__host=viewer)
            .first()
        )
        context |= {"refusal": refusal, "open_one": viewer and asked and asked.table}
    if form.is_valid() and "refusal" not in context:
        try:
            with acting_player(request) as maker:
                count_against_limit(request, "challenge", key=maker.pk)
                with unrated_if_needed(
                    request, form.cleaned_data["options"], maker, opponent
                ) as options:
                    table = challenges.challenge(maker=maker, opponent=opponent, options=options)
                remember_choices(maker, challenge=form.choices_made)
                remember_book(maker, form.chosen_book)
                return redirect(table)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "games/challenge.html", context, status=400 if form.is_bound else 200)
