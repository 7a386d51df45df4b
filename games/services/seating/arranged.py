"""Tables whose players are chosen by another app, as for a club's event."""

from collections.abc import Sequence

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Origin, Table
from games.policy.timing import EVENT_CONFIRM_LIMIT
from games.services.play.notifying import notify_seat
from games.services.seating.dealing import deal_if_ready
from games.services.seating.seats import add_player
from games.services.seating.tables import TableOptions, empty_table
from notifications.kinds import Kind


class UnseatableError(Exception):
    def __init__(self, player_ids: set[int]) -> None:
        super().__init__(player_ids)
        self.player_ids = player_ids


def arranged_table(*, sides: Sequence[Sequence[User]], options: TableOptions, home: str) -> Table:
    """Create a table, seat each side's players, and notify them. A slow game is dealt at once.

    If any player may not play, it raises UnseatableError with their ids. The caller must then
    roll back the transaction. `home` is the address of the event's page.
    """
    table, unable = empty_table(host=None, options=options, origin=Origin.EVENT), set()
    Table.objects.filter(pk=table.pk).update(home=home)
    table.home, table.deals_when_full = home, table.time_control.is_slow
    for side, players in enumerate(sides):
        for number, player in zip(options.rules.seats_of(side), players, strict=True):
            try:
                add_player(table, player, number=number)
            except RefusedError:
                unable.add(player.pk)
    if unable:
        raise UnseatableError(unable)
    deal_if_ready(table, *table.occupants)
    for seat in () if table.moves else table.occupants:
        notify_seat(table, seat, Kind.PAIRED, seconds=EVENT_CONFIRM_LIMIT.seconds)
    return table
