"""The cards that show each seat, arranged around the table from the viewer's place."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from accounts.words.language import gettext as _
from games.rules import MOST_SEATS, Draw, Pass, SeatView
from games.selectors.facts import SeatFacts

# In playing order from the viewer, who is at the bottom. A partner is opposite. Five or more
# would not fit round the board, so they sit in a row.
POSITIONS = {
    2: ("bottom", "top"),
    3: ("bottom", "left", "right"),
    4: ("bottom", "left", "top", "right"),
    **{seats: ("bottom", *["row"] * (seats - 1)) for seats in range(5, MOST_SEATS + 1)},
}


class SeatCard(NamedTuple):
    """The arguments of the three macros that draw a seat. Parts cache better than whole seats."""

    place: tuple[int, str, bool, int | None]
    occupant: tuple[str, str, str, int | None, str, str]
    standing: tuple[int, int, bool, str, bool, int | None, int]


def seat_cards(
    view: SeatView,
    seats: tuple[SeatFacts, ...],
    names: Sequence[str],
    *,
    first: int,
    is_live: bool,
    offline: Collection[int],
    you: int | None,
    report_table_code: str,
) -> list[SeatCard]:
    """A card for each seat in playing order. The seat `first` is at the bottom of the screen."""
    rules, turn = view.rules, view.turn if is_live else None
    cards, positions = [], POSITIONS[rules.players]
    if you is None and "row" in positions:
        positions = ("row",) * rules.players
    for offset, position in enumerate(positions):
        seat = seats[number := (first + offset) % rules.players]
        absence = _absence(seat, is_offline=number in offline)
        if seat.forfeited:
            note = _("A bot took over") if is_live else _("Left the game")
        else:
            note = absence or ("" if turn is None or number == you else _last_action(view, number))
        score, team = (None, rules.side_of(number)) if rules.teams else (view.scores[number], None)
        is_reportable = report_table_code and number != view.seat and not seat.is_closed
        report = (seat.username, report_table_code) if is_reportable and seat.username else ("", "")
        role = "" if names[number] == _("You") else _role(view, number, you)
        tiles, is_face_down = view.hand_sizes[number], view.turn is not None and number != view.seat
        cards.append(
            SeatCard(
                (number, position, turn == number, team),
                (names[number], seat.face, role, seat.rating, *report),
                (number, tiles, is_face_down, note, bool(absence), score, rules.target),
            )
        )
    return cards


def _absence(seat: SeatFacts, *, is_offline: bool) -> str:
    return _("Offline") if is_offline else _("Away") if seat.away_since else ""


def _last_action(view: SeatView, number: int) -> str:
    """Say if a seat last drew or passed. It is not said once their turn has come round again."""
    for seat, move in reversed(view.history[-1:] if view.turn == number else view.history):
        if seat == number:
            if type(move) is Draw:
                return _("Drew a tile")
            return _("Passed") if type(move) is Pass else ""
    return ""


def _role(view: SeatView, number: int, you: int | None) -> str:
    rules = view.rules
    if you is None:
        return _("Team %(team)d") % {"team": rules.side_of(number) + 1} if rules.teams else ""
    if number == you:
        return _("you")
    return _("partner") if rules.side_of(number) == rules.side_of(you) else ""
