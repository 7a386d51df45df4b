"""What the rounds that have ended show about how each seat plays."""

from collections.abc import Iterator

import numpy as np

from games.bots.baselines import greedy_weight
from games.bots.inference import STYLE_PRIORS, Style
from games.rules import Draw, Opening, Placement, RoundResult, Rules, SeatView, Train, Turn

ROUNDS_REMEMBERED = 6
ODDS_IF_GREEDY = {True: 0.998 / 0.55, False: 0.002 / 0.45}
"""How a choice changes the odds that a seat is Greedy, by whether Greedy would have made it."""
LEAST_DOUBT = 0.03
"""A player can change style at any time, so no style is ever ruled out."""


def chances_of_greedy(view: SeatView) -> np.ndarray:
    """For each seat, the chance that it plays like Greedy, going by the last few rounds.

    It supposes that a seat chooses its lead, and draws only when it must, as in the Standard book.
    """
    prior = STYLE_PRIORS[Style.GREEDY]
    odds = np.full(view.rules.players, prior / (1 - prior))
    for history, result in [*zip(view.earlier, view.results, strict=False)][-ROUNDS_REMEMBERED:]:
        for seat, was_greedy in _choices(view.rules, history, result):
            odds[seat] *= ODDS_IF_GREEDY[was_greedy]
    chances: np.ndarray = (odds / (1 + odds)).clip(LEAST_DOUBT, 1 - LEAST_DOUBT)
    return chances


def _choices(
    rules: Rules, history: tuple[Turn, ...], result: RoundResult
) -> Iterator[tuple[int, bool]]:
    """Each play that is known to have been a choice: its seat, and whether it was Greedy's.

    The hands are shown at the end, so going backwards shows tiles that each seat must have held.
    """
    train, turns = Train.empty(rules), []
    for seat, move in history:
        turns.append((seat, move, train.fitting))
        if isinstance(move, Opening | Placement):
            train = train.after(move)
    held = [set(hand) for hand in result.hands]
    for seat, move, fitting in reversed(turns):
        if isinstance(move, Draw):
            # If a tile fits, it is the one that was drawn. Otherwise any tile might be.
            held[seat] = held[seat] - fitting if held[seat] & fitting else set()
        elif isinstance(move, Opening | Placement):
            played = greedy_weight(move.tile, rules.set)
            others = {greedy_weight(tile, rules.set) for tile in held[seat] & fitting}
            if others - {played}:
                yield seat, played >= max(others)
            held[seat].add(move.tile)
