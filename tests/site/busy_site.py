"""Sets up live games, slow games, an event and mail, and prints what their players need."""

import json
import secrets
import sys

# isort: off
from benchmarks.seat_players import session_of  # It sets Django up.

from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.db import transaction

from accounts.models import User
from clubs.models import Event, Format
from clubs.services.clubs import create_club
from clubs.services.entries import enter
from clubs.services.events import create_event
from clubs.services.stages import pair_stage
from games.rules import Rules
from games.services.seating.dealing import sit
from games.services.seating.hosting import start_game
from games.services.seating.tables import TableOptions, create_table

LIVE, SLOW = 15, 86_400
# The short game ends during the kills, and the long game usually outlasts them.
LENGTHS = [{"round_limit": 3}, {"target": 150}]
ENTRANTS = 4


def new_player():
    name = f"p{secrets.token_hex(6)}"
    player = User.objects.create_user(name, email=f"{name}@example.com")
    EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
    return player


def options(clock, length):
    rules = Rules(**length)
    return TableOptions(rules, clock=clock, rated=not rules.has_house_rule)


def duel(clock, length):
    host, other = new_player(), new_player()
    table = create_table(host=host, options=options(clock, length))
    sit(code=table.code, player=other)
    # A slow game is dealt as soon as it is full.
    if clock == LIVE:
        start_game(code=table.code, player_id=host.pk)
    return table.code, [session_of(host), session_of(other)]


def event():
    """A rated round robin of quick matches, which pairs itself."""
    entrants = [new_player() for _ in range(ENTRANTS)]
    director = entrants[0]
    made = create_event(
        club=create_club(director=director, name=f"Club {director.username}", is_open=True),
        director=director,
        name="Night",
        options=options(LIVE, {"round_limit": 3}),
        format=Format.ROUND_ROBIN,
        stages=ENTRANTS - 1,
        pairs_itself=True,
    )
    for player in entrants:
        enter(event=made, player=player)
    pair_stage(event=Event.objects.get(pk=made.pk), director=director)
    return made.code, {player.username: session_of(player) for player in entrants}


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        site = {
            "live": [duel(LIVE, length) for length in LENGTHS],
            "slow": [duel(SLOW, length) for length in LENGTHS],
            "event": event(),
            "addresses": [new_player().email for _ in range(int(sys.argv[1]))],
        }
    print(json.dumps(site))
