"""The seats as they stand around one viewer."""

from typing import NamedTuple

from games.presenters.phrases import gettext as _
from games.rules import DRAW, PASS, SeatView
from games.selectors.state import SeatFacts

# In playing order from the viewer, who is at the bottom. A partner is opposite.
POSITIONS = {
    2: ("bottom", "top"),
    3: ("bottom", "left", "right"),
    4: ("bottom", "left", "top", "right"),
}


class SeatCard(NamedTuple):
    seat: SeatFacts
    position: str
    role: str
    tiles: int
    score: int
    has_turn: bool
    last_action: str


def seat_cards(view: SeatView, seats: tuple[SeatFacts, ...], *, is_live: bool) -> list[SeatCard]:
    rules, first = view.rules, view.seat or 0
    last_moves = {turn.seat: turn.move for turn in view.history}
    actions: dict[object, str] = {DRAW: _("drew"), PASS: _("passed")}
    cards = []
    for offset, position in enumerate(POSITIONS[rules.players]):
        number = (first + offset) % rules.players
        side = rules.side_of(number)
        in_play = is_live and view.turn is not None
        cards.append(
            SeatCard(
                seat=seats[number],
                position=position,
                role=_role(view, number),
                tiles=view.hand_sizes[number],
                score=view.scores[side],
                has_turn=in_play and view.turn == number,
                last_action=actions.get(last_moves.get(number), "") if in_play else "",
            )
        )
    return cards


def _role(view: SeatView, number: int) -> str:
    rules = view.rules
    if view.seat is None:
        return _("team %(number)d") % {"number": rules.side_of(number) + 1} if rules.teams else ""
    if number == view.seat:
        return _("you")
    return _("partner") if rules.side_of(number) == rules.side_of(view.seat) else ""
