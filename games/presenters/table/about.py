"""Describing a table: its title, short labels for its options, and the rating at stake."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models.labels import DRAW_LABELS, RATED_IN, clock_name
from games.policy.elo import Entrant, Pool, stakes, weight_of, whole
from games.presenters.words import listed
from games.rules import DrawRule, Rules
from games.rules.options import STANDARD_TARGET
from games.selectors.facts import SeatFacts, TableFacts


def table_tags(table: TableFacts) -> list[str]:
    """Short labels for a table's options. The standard rules of play get no label."""
    rules, pool, time_control = table.rules, table.pool, table.time_control
    tags = [
        str(RATED_IN[pool]) if pool else _("Unrated"),
        _("2 teams")
        if rules.teams
        else ngettext("%(count)d player", "%(count)d players", rules.players)
        % {"count": rules.players},
        *_length_tags(rules),
        _("%(time)s a turn") % {"time": clock_name(time_control.seconds)}
        if time_control.is_timed
        else _("No clock"),
    ]
    return tags + _option_tags(rules)


def rule_tags(rules: Rules) -> list[str]:
    return _length_tags(rules) + _option_tags(rules)


def _option_tags(rules: Rules) -> list[str]:
    tags = []
    if rules.draw != DrawRule.ONE:
        tags.append(str(DRAW_LABELS[rules.draw]))
    if rules.free_draw:
        tags.append(_("Free draw"))
    if rules.crosswise:
        tags.append(_("Crosswise matadors"))
    return tags


def _length_tags(rules: Rules) -> list[str]:
    target, limit = _("To %(target)d") % {"target": rules.target}, rules.round_limit
    if limit is None:
        return [target]
    rounds = ngettext("%(count)d round", "%(count)d rounds", limit) % {"count": limit}
    return [rounds] if rules.target == STANDARD_TARGET else [rounds, target]


def table_title(table: TableFacts) -> str:
    """A name for a table, in a browser's tab and in the preview of a link to it."""
    host = table.seat_of(table.host_id)
    if host and table.is_waiting and table.terms.is_hosted:
        return _("%(name)s’s table") % {"name": host.name}
    return listed(seat.name for seat in table.seats)


def stakes_for(table: TableFacts, me: SeatFacts | None) -> tuple[int, int] | None:
    """The rating change for `me` on a win and on a loss, or None if nothing is at stake."""
    if not (table.pool and me and table.is_full) or table.is_over:
        return None
    entrants = [
        Entrant(seat.rating or 0, seat.rated_games, table.rules.side_of(seat.number), points=0)
        for seat in table.seats
    ]
    gain, loss = stakes(Pool(table.pool), entrants, me.number, weight_of(table.rules))
    return whole(gain), whole(loss)
