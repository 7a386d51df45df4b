"""Instinct: a small neural network that rates a play, without search, from its player's view.

`python -m benchmarks.train_instinct` makes the weights.
"""

import json
from pathlib import Path

import numpy as np

from games.bots.bits import ENDS, FITS, MATADORS, Floats, count, pips
from games.bots.positions import Plays, Positions
from games.rules import DrawRule

WEIGHTS = Path(__file__).with_name("instinct.json")
TRAINED_LAYERS = [np.array(layer, np.float32) for layer in json.loads(WEIGHTS.read_text())]

_ORDINARY = FITS & ~MATADORS
_SHOWN = np.array([np.mean(end) for end in ENDS], np.float32)


def features(positions: Positions, seat: int, plays: Plays) -> Floats:
    """The network's inputs: a row per feature, about 0 to 1. It sees only other hands' sizes."""
    rules, at = positions.rules, plays.position
    after, later = (seat + 1) % rules.players, (seat + 2) % rules.players
    held = positions.hands[seat].take(at)
    hand, unseen = held ^ plays.tile, positions.unplayed.take(at) ^ held
    new, other = _ORDINARY.take(plays.leaves), _ORDINARY.take(plays.other_end)
    answers = unseen & (new | other | MATADORS)
    next_size, boneyard = count(positions.hands[after].take(at)), positions.boneyard_size.take(at)
    likely, unseen_size = count(answers), np.maximum(count(unseen), 1).astype(np.float32)
    unproven = count(answers & ~positions.lacked[after].take(at))
    own_pips = pips(hand)
    rows = (
        (pips(plays.tile), 6),
        ((plays.tile & MATADORS) != 0, 1),
        (_SHOWN.take(plays.leaves), 4),
        (_SHOWN.take(plays.other_end), 4),
        (new == 0, 1),
        (other == 0, 1),
        (new == other, 1),
        (count(hand & new), 2),
        (count(hand & other), 2),
        ((hand & (new | other)) != 0, 1),
        (pips(hand & (new | other)), 15),
        (count(hand & MATADORS), 2),
        (count(hand), 5),
        (own_pips, 30),
        (count(unseen & new), 3),
        (count(unseen & other), 3),
        (count(unseen & MATADORS), 2),
        (likely, 5),
        (unproven, 5),
        (count(answers & ~positions.last_lacked[after].take(at)), 5),
        (count(answers & ~positions.lacked[later].take(at)), 5),
        (np.exp(-(unproven / unseen_size * next_size)), 0.5),
        (next_size, 5),
        (pips(unseen) / unseen_size * next_size - own_pips, 20),
        (boneyard, 8),
        (boneyard == 0, 1),
        (rules.players - 2, 2),
        (rules.teams, 1),
        (rules.draw == DrawRule.UNTIL_PLAYABLE, 1),
    )
    table = np.empty((len(rows), len(at)), np.float32)
    for index, (values, _) in enumerate(rows):
        table[index] = values
    table /= np.array([[scale] for _, scale in rows], np.float32)
    return table


def activations(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """Run the network, and return the inputs and each layer's output. Last columns are biases."""
    values = [inputs]
    for layer in layers:
        summed = layer[:, :-1] @ values[-1]
        summed += layer[:, -1:]
        values.append(summed if layer is layers[-1] else np.maximum(summed, 0, out=summed))
    return values


def rate_plays(positions: Positions, seat: int, plays: Plays) -> Floats:
    """The network's rating of each play. Ratings are comparable only within one position."""
    ratings: Floats = activations(TRAINED_LAYERS, features(positions, seat, plays))[-1][0]
    return ratings
