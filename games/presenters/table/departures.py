"""Messages that say why a player left a waiting room. Only the leaver sees a private reason."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from games.models import Cause
from games.selectors.facts import TableFacts
from games.selectors.state import DepartureFacts

TO_THE_LEAVER: dict[str, object] = {
    Cause.REMOVED: _("The host has removed you from this table."),
    Cause.ELSEWHERE: _("You gave up your seat here when another game of yours began."),
    Cause.UNABLE: _("You cannot play this game now, so your seat was given up."),
}
TO_THE_OTHERS: dict[str, object] = {
    Cause.REMOVED: _("The host has removed %(name)s."),
    Cause.ELSEWHERE: _("%(name)s has started another game, and left this table."),
}


def own_cause(departures: Sequence[DepartureFacts], player_id: int | None) -> str:
    return next((left.cause for left in departures if left.player_id == player_id), "")


def departure_line(
    table: TableFacts, departures: Sequence[DepartureFacts], player_id: int | None
) -> str:
    if line := TO_THE_LEAVER.get(own_cause(departures, player_id)):
        return str(line)
    if not departures or (table.is_waiting and table.is_full):
        return ""
    latest = departures[-1]
    line = TO_THE_OTHERS.get(latest.cause, _("%(name)s has left the table."))
    if table.terms.is_offer and latest.cause == Cause.LEFT:
        is_maker = latest.player_id == table.host_id
        line = _("%(name)s withdrew the challenge.") if is_maker else _("%(name)s declined.")
    return str(line) % {"name": latest.name}
