"""The seats as they stand around one viewer."""

from collections.abc import Collection
from typing import NamedTuple

from accounts.language import gettext as _
from games.rules import DRAW, PASS, SeatView
from games.selectors.state import SeatFacts

# In playing order from the viewer, who is at the bottom. A partner is opposite.
POSITIONS = {
    2: ("bottom", "top"),
    3: ("bottom", "left", "right"),
    4: ("bottom", "left", "top", "right"),
}


class SeatCard(NamedTuple):
    """The arguments of a seat's three parts, each of which recurs more often than the whole."""

    place: tuple[int, str, bool]
    occupant: tuple[str, int | None]
    standing: tuple[int, str, bool, int, int]


def seat_cards(
    view: SeatView, seats: tuple[SeatFacts, ...], *, is_live: bool, offline: Collection[int]
) -> list[SeatCard]:
    rules, first = view.rules, view.seat or 0
    turn = view.turn if is_live else None
    cards = []
    for offset, position in enumerate(POSITIONS[rules.players]):
        seat = seats[number := (first + offset) % rules.players]
        absence = _absence(seat, is_offline=number in offline)
        if seat.forfeited:
            note = _("bot now") if is_live else _("forfeited")
        else:
            note = (
                absence or (turn is not None and _last_action(view, number)) or _role(view, number)
            )
        tiles, score = view.hand_sizes[number], view.scores[rules.side_of(number)]
        standing = (tiles, note, bool(absence), score, rules.target)
        cards.append(
            SeatCard((number, position, turn == number), (seat.name, seat.rating), standing)
        )
    return cards


def _absence(seat: SeatFacts, *, is_offline: bool) -> str:
    return _("offline") if is_offline else _("away") if seat.away_since else ""


def _last_action(view: SeatView, number: int) -> str:
    for seat, move in reversed(view.history):
        if seat == number:
            return _("drew") if move == DRAW else _("passed") if move == PASS else ""
    return ""


def _role(view: SeatView, number: int) -> str:
    rules = view.rules
    if view.seat is None:
        return _("team %(number)d") % {"number": rules.side_of(number) + 1} if rules.teams else ""
    if number == view.seat:
        return _("you")
    return _("partner") if rules.side_of(number) == rules.side_of(view.seat) else ""
