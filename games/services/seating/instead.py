"""The games that a player is offered when the queue for a rated duel has found nobody."""

from django.db import transaction

from accounts.models import User
from games.bots import Level
from games.models import Origin, Status, Table
from games.policy.elo import Pool, even_level
from games.policy.pairing import Length
from games.policy.timing import SLOW_CLOCK_SECONDS
from games.rules import Rules
from games.rules.options import QUICK_ROUNDS
from games.selectors.facts import TableFacts
from games.selectors.lobby import own_lobby
from games.selectors.ratings import current_rating
from games.services.seating.quick_pair import stop_seeking
from games.services.seating.tables import TableOptions, create_table


@transaction.atomic
def bot_game_instead(*, player: User) -> Table:
    """Leave the queue for a rated duel against the bot that is nearest to the player's strength."""
    stop_seeking(player_id=player.pk)
    level = Level(even_level(current_rating(player, Pool.SOLO).value))
    options = TableOptions(_wanted_rules(player), bots=1, level=level, clock=0, rated=True)
    return create_table(host=player, options=options)


@transaction.atomic
def slow_game_instead(*, player: User) -> Table:
    """Leave the queue for an open slow duel: someone else's, or else the player's own."""
    stop_seeking(player_id=player.pk)
    # Lock the player, so that a double click cannot open two tables.
    User.objects.lock(player.pk)
    rules, own = _wanted_rules(player), own_lobby(player)
    waiting = Table.objects.filter(
        status=Status.WAITING, origin=Origin.HOSTED, public=True, pool=Pool.DUEL
    ).at_pace(is_slow=True)
    others = waiting.exclude(departures__player=player)
    tables = [t for t in others.with_seats().order_by("pk") if t.rules == rules and t.free_numbers]
    joinable = (table for table in tables if own.may_join(TableFacts.of(table)))
    hosted = (table for table in tables if table.host_id == player.pk)
    options = TableOptions(rules, clock=SLOW_CLOCK_SECONDS[0], rated=True, public=True)
    return next(joinable, None) or next(hosted, None) or create_table(host=player, options=options)


def _wanted_rules(player: User) -> Rules:
    is_full = player.last_choices.get("length") == Length.FULL
    return Rules(round_limit=None if is_full else QUICK_ROUNDS)
