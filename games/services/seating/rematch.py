"""Playing again with the same people and options."""

from dataclasses import replace

from accounts.models import User
from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Origin, Table
from games.policy.elo import Pool
from games.refusals import Refusal
from games.services.play.commits import commit, locked
from games.services.seating.seats import add_bot_seat, add_player
from games.services.seating.tables import TableOptions, create_table, empty_table, practice_table


def rematch_table(*, code: str, player_id: int | None) -> Table:
    """The rematch of a game, which the first player to ask creates. It waits for the others."""
    with locked(code) as table:
        asking = table.seat_of(player_id)
        if asking is None or asking.player is None:
            raise RefusedError(Refusal.NOT_A_PLAYER)
        if table.is_live or not table.moves:
            raise RefusedError(Refusal.NO_GAME_YET)
        if table.terms.is_practice:
            return practice_table(player=asking.player)
        if table.pool == Pool.SOLO:
            level = next(Level(seat.bot) for seat in table.occupants if seat.player is None)
            options = replace(_options(table), bots=1, level=level)
            return create_table(host=asking.player, options=options)
        if table.rematch is None or not table.rematch.is_live:
            table.rematch = _copy(table, asking=asking.player)
            commit(table)
        return table.rematch


def _options(old: Table) -> TableOptions:
    return TableOptions(rules=old.rules, clock=old.clock, rated=bool(old.pool), public=old.public)


def _copy(old: Table, *, asking: User) -> Table:
    origin = Origin.REMATCH if old.terms.has_company else Origin(old.origin)
    table = empty_table(host=asking, options=_options(old), origin=origin)
    for seat in old.occupants:
        if seat.player is None:
            add_bot_seat(table, Level(seat.bot), number=seat.number)
            continue
        try:
            add_player(table, seat.player, number=seat.number)
        except RefusedError as refusal:
            if seat.player == asking:
                raise
            # Their reason is their own business.
            raise RefusedError(Refusal.CANNOT_REMATCH, name=seat.name) from refusal
    commit(table, *table.occupants)
    return table
