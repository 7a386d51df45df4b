"""What kind of game a table has: its options in a few words each, and what is at stake."""

from django.utils.translation import gettext as _

from games.models.labels import DRAW_LABELS, POOL_LABELS
from games.policy.elo import Entrant, Pool, stakes, whole
from games.rules import DrawRule
from games.selectors.state import SeatFacts, TableFacts


def table_tags(table: TableFacts) -> list[str]:
    """A table's options. The standard ones go without saying."""
    rules, pool, time_control = table.rules, table.pool, table.time_control
    tags = [
        _("Rated %(pool)s") % {"pool": POOL_LABELS[pool].lower()} if pool else _("Unrated"),
        _("2 teams") if rules.teams else _("%(count)d players") % {"count": rules.players},
        _("To %(target)d") % {"target": rules.target},
        _("%(seconds)d s a turn") % {"seconds": time_control.seconds}
        if time_control.is_timed
        else _("No clock"),
    ]
    if rules.draw != DrawRule.ONE:
        tags.append(str(DRAW_LABELS[rules.draw]))
    if rules.free_draw:
        tags.append(_("Free draw"))
    if rules.crosswise:
        tags.append(_("Crosswise matadors"))
    return tags


def table_title(table: TableFacts) -> str:
    """A name for a table, in a browser's tab and in the preview of a link to it."""
    host = table.seat_of(table.host_id)
    if host and table.is_waiting and table.terms.is_hosted:
        return _("%(name)s’s table") % {"name": host.name}
    names = [seat.name for seat in table.seats]
    return _(" and ").join([", ".join(names[:-1]), names[-1]]) if names[1:] else "".join(names)


def stakes_for(table: TableFacts, me: SeatFacts | None) -> tuple[int, int] | None:
    """What a player's rating stands to gain and to lose."""
    if not (table.pool and me and table.is_full) or table.is_over:
        return None
    entrants = [
        Entrant(seat.rating or 0, seat.rated_games, table.rules.side_of(seat.number), points=0)
        for seat in table.seats
    ]
    gain, loss = stakes(Pool(table.pool), entrants, me.number)
    return whole(gain), whole(loss)
