"""Playing again with the same people and options."""

from accounts.models import User
from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Origin, Table
from games.refusals import Refusal
from games.services.play.commits import commit, locked
from games.services.seating.challenges import ask
from games.services.seating.dealing import sit
from games.services.seating.one_device import create_device_table
from games.services.seating.seats import add_bot_seat, add_player
from games.services.seating.tables import TableOptions, bot_duel, create_table, empty_table
from notifications.kinds import Kind


def rematch_table(*, code: str, player_id: int | None, level: Level | None = None) -> Table:
    """Return a game's rematch table, creating it and inviting the others on the first request.

    A player who was alone against bots may ask for another `level`.
    """
    with locked(code) as table:
        asking = table.seat_of(player_id)
        if asking is None or (player := asking.acting_user) is None:
            raise RefusedError(Refusal.NOT_A_PLAYER)
        if table.is_live or not table.moves:
            raise RefusedError(Refusal.NO_GAME_YET)
        if table.terms.is_practice or table.is_solo:
            return bot_duel(player=player, options=options_of(table, level))
        if table.rematch is None or not table.rematch.is_live:
            table.rematch = _next_table(table, asking=player, level=level)
            commit(table)
        return table.rematch


def press_rematch(table: Table, player: User, *, salt_follows: bool) -> None:
    """Accept the rematch for a player who pressed Rematch. It starts once everyone has pressed."""
    if table.terms.is_offer:
        sit(code=table.code, player=player, salt_follows=salt_follows)


def options_of(old: Table, level: Level | None = None) -> TableOptions:
    bots = [Level(seat.bot) for seat in old.occupants if seat.is_built_in_bot]
    return TableOptions(
        rules=old.rules,
        bots=len(bots),
        level=level or next(iter(bots), Level.CASUAL),
        clock=old.clock,
        rated=bool(old.pool),
        public=old.public,
    )


def _next_table(old: Table, *, asking: User, level: Level | None) -> Table:
    if old.terms.is_one_device:
        names = [seat.given_name for seat in old.people]
        return create_device_table(host=asking, names=names, options=options_of(old))
    if old.terms.has_other_people:
        return _copy(old, asking=asking)
    return create_table(host=asking, options=options_of(old, level))


def _copy(old: Table, *, asking: User) -> Table:
    table = empty_table(host=asking, options=options_of(old), origin=Origin.REMATCH)
    for seat in sorted(old.occupants, key=lambda seat: seat.player != asking):
        if seat.player is None:
            add_bot_seat(table, Level(seat.bot), number=seat.number)
        elif seat.player == asking:
            add_player(table, asking, number=seat.number)
        else:
            ask(table, seat.player, number=seat.number, kind=Kind.REMATCH, follows=old.code)
    commit(table, *table.occupants)
    return table
