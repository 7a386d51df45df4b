"""Describing a table: its title, short labels for its options, and the rating at stake."""

from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models.labels import BOOK_LABELS, RATED_IN, clock_name, option_label
from games.policy.elo import Entrant, Pool, stakes, weight_of, whole
from games.presenters.words import listed
from games.rules import Book, Rules
from games.selectors.facts import SeatFacts, TableFacts


def table_tags(table: TableFacts) -> list[str]:
    """Short labels for a table's options."""
    pool, time_control = table.pool, table.time_control
    unrated = _("On one device") if table.terms.is_one_device else _("Unrated")
    return [
        str(RATED_IN[pool]) if pool else unrated,
        seating_tag(table.rules),
        *rule_tags(table.rules),
        _("%(time)s a turn") % {"time": clock_name(time_control.seconds)}
        if time_control.is_timed
        else _("No clock"),
    ]


def seating_tag(rules: Rules) -> str:
    players = ngettext("%(count)d player", "%(count)d players", rules.players)
    return _("2 teams") if rules.teams else players % {"count": rules.players}


def rule_tags(rules: Rules) -> list[str]:
    """The rule book, whatever was changed in it, and the game's length."""
    tags, limit = [book_tag(rules)], rules.round_limit
    changes = Book.nearest(rules).changes(rules)
    tags += [option_label(name, value) for name, value in changes.items() if name != "target"]
    if limit:
        tags.append(rounds_tag(limit))
    if not limit or "target" in changes:
        tags.append(option_label("target", rules.target))
    return tags


def rounds_tag(limit: int) -> str:
    return ngettext("%(count)d round", "%(count)d rounds", limit) % {"count": limit}


def book_tag(rules: Rules) -> str:
    name = BOOK_LABELS[Book.nearest(rules)]
    return str(name) if Book.of(rules) else _("Based on %(book)s") % {"book": name}


def rules_query(rules: Rules) -> str:
    """The query string with which the rules page describes these rules."""
    book = Book.nearest(rules)
    return "?" + urlencode({"book": book} | book.changes(rules)).lower()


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
