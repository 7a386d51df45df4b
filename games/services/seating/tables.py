"""Opening a table."""

import secrets
from dataclasses import dataclass, field

from django.db import transaction

from accounts.models import User
from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Origin, Table
from games.models.tables import TableQuerySet
from games.policy.elo import pool_for
from games.policy.timing import DEFAULT_CLOCK_SECONDS, TimeControl
from games.refusals import Refusal
from games.rules import Rules, commitment_for
from games.rules.deal import SECRET_BYTES
from games.rules.options import DUEL_SEATS
from games.selectors.history import unfinished_tables
from games.services.play.attendance import check_is_free
from games.services.play.commits import commit
from games.services.seating.seats import add_bot_seat, add_player


@dataclass(frozen=True, slots=True)
class TableOptions:
    rules: Rules = field(default_factory=Rules)
    bots: int = 0
    level: Level = Level.CASUAL
    clock: int = DEFAULT_CLOCK_SECONDS
    rated: bool = False
    public: bool = False


def why_unrated(*players: User, options: TableOptions) -> Refusal | None:
    """The reason why these players cannot have a rated game with these options, or None."""
    if any(player.is_guest for player in players):
        return Refusal.UNRATED_HOST
    kinds = {player.is_bot for player in players}
    if True in kinds and (False in kinds or options.rules.players != DUEL_SEATS):
        return Refusal.UNRATED_ENGINE
    if options.bots and options.rules.players != DUEL_SEATS:
        return Refusal.UNRATED_BOTS
    if options.rules.has_house_rule:
        return Refusal.UNRATED_RULES
    if not (TimeControl(options.clock).is_timed or options.bots):
        return Refusal.UNRATED_CLOCK
    return None


@transaction.atomic
def create_table(*, host: User, options: TableOptions, origin: Origin | None = None) -> Table:
    """Create a table with its host in the first seat, and any bots in the last seats.

    A player may have one live and one slow rated game against a bot. Asking for another returns it.
    """
    if options.rated and (reason := why_unrated(host, options=options)):
        raise RefusedError(reason)
    players = options.rules.players
    if not 0 <= options.bots < players:
        raise RefusedError(Refusal.TOO_MANY_BOTS)
    if options.rated and options.bots and (open_game := _open_solo_game(host, options)):
        return open_game
    origin = origin or (Origin.BOTS if options.bots == players - 1 else Origin.HOSTED)
    table = empty_table(host=host, options=options, origin=origin)
    add_player(table, host, number=0)
    for number in range(players - options.bots, players):
        add_bot_seat(table, options.level, number=number)
    commit(table, *table.occupants)
    return table


def empty_table(*, host: User | None, options: TableOptions, origin: Origin) -> Table:
    """Create a table and its deal's commitment. The caller adds seats in the same transaction."""
    check_is_free(host, TimeControl(options.clock))
    last_secret = secrets.token_bytes(SECRET_BYTES)
    pool = pool_for(options.rules, bots=options.bots, of_engines=host is not None and host.is_bot)
    return Table.objects.create(
        host=host,
        origin=origin,
        public=options.public,
        pool=(options.rated and pool) or "",
        clock=options.clock,
        deals_when_full=origin == Origin.HOSTED and TimeControl(options.clock).is_slow,
        last_secret=last_secret.hex(),
        commitment=commitment_for(last_secret).hex(),
        rule_values=options.rules.as_mapping(),
    )


@transaction.atomic
def bot_duel(*, player: User, options: TableOptions) -> Table:
    """The player's unfinished game against a bot with these options, or a new one."""
    if options.rated:
        return create_table(host=player, options=options)
    for table in _own_tables(player).filter(origin=Origin.PRACTICE):
        if (table.rules, table.occupants[-1].bot) == (options.rules, options.level):
            return table
    return create_table(host=player, options=options, origin=Origin.PRACTICE)


def _open_solo_game(player: User, options: TableOptions) -> Table | None:
    is_slow = TimeControl(options.clock).is_slow
    return (
        _own_tables(player)
        .at_pace(is_slow=is_slow)
        .filter(origin=Origin.BOTS)
        .exclude(pool="")
        .first()
    )


def _own_tables(player: User) -> TableQuerySet:
    """The player's unfinished tables. Locks the player, so a double click cannot open two."""
    User.objects.lock(player.pk)
    return unfinished_tables(player)
