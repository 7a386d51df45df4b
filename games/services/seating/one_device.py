"""Opening a table for people who pass one device between them."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.models import Origin, Seat, Table
from games.services.play.commits import commit
from games.services.seating.seats import add_bot_seat, check_may_open_another, check_may_play
from games.services.seating.tables import TableOptions, empty_table


@transaction.atomic
def create_device_table(*, host: User, names: Sequence[str], options: TableOptions) -> Table:
    """Create a table with a seat for each name, and bots in the rest. It deals when the host sits.

    It has no clock, and is never listed or rated, whatever `options` say.
    """
    options = replace(options, clock=0, rated=False, public=False)
    check_may_open_another(host)
    table = empty_table(host=host, options=options, origin=Origin.ONE_DEVICE)
    for number, name in enumerate(names):
        # The host's browser confirms the first seat, and sends its salt for the deal with that.
        seat = Seat(table=table, number=number, given_name=name, confirmed=number > 0)
        table.occupants.append(seat)
    check_may_play(table, host)
    for number in table.free_numbers:
        add_bot_seat(table, options.level, number=number)
    commit(table, *table.occupants)
    return table
