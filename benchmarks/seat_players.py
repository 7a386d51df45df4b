"""Deals two-seat games between new players, and prints their codes and session cookies."""

import json
import os
import secrets
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
django.setup()

from django.core.management import call_command
from django.db import transaction
from django.test import Client

from accounts.models import User
from games.rules import Rules
from games.services.seating.dealing import sit
from games.services.seating.hosting import start_game
from games.services.seating.tables import TableOptions, create_table


def session_of(player: User) -> str:
    client = Client()
    client.force_login(player)
    return client.cookies["sessionid"].value


@transaction.atomic
def seated_table(rules: Rules) -> tuple[str, list[str]]:
    """Start a duel, rated and timed if the rules allow. Return its code and both sessions."""
    host, other = (User.objects.create_user(f"p{secrets.token_hex(6)}") for _ in range(2))
    is_rated = not rules.has_house_rule
    table = create_table(
        host=host, options=TableOptions(rules, clock=60 * is_rated, rated=is_rated)
    )
    sit(code=table.code, player=other)
    start_game(code=table.code, player_id=host.pk)
    return table.code, [session_of(host), session_of(other)]


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    count, options = int(sys.argv[1]), json.loads(sys.argv[2])
    print(json.dumps([seated_table(Rules(**options)) for _ in range(count)]))
