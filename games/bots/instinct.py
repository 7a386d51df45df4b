"""Instinct: small neural networks that rate a play, without search, from its player's view.

Each rule book has its own network. `python -m benchmarks.train_instinct` makes the weights.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from games.bots.bits import Floats, count
from games.bots.positions import Plays, Positions
from games.rules import Book, DrawRule, Rules, Scoring, TileSet

WEIGHTS = {book: Path(__file__).with_name("weights") / f"{book}.json" for book in Book}


def network_for(rules: Rules) -> Book:
    """The book whose network suits these rules. Standard's has never seen a draw by choice."""
    if rules.set is TileSet.DOUBLE_NINE:
        return Book.DOUBLE_NINE
    return Book.TRADITIONAL if rules.free_draw else Book.STANDARD


# The cache saves 35% of the CPU for a decision by Club.
@cache
def trained_layers(book: Book) -> list[Floats]:
    return [np.array(layer, np.float32) for layer in json.loads(WEIGHTS[book].read_text())]


def features(positions: Positions, seat: int, plays: Plays) -> Floats:
    """The network's inputs: a row per feature, about 0 to 1. It sees only other hands' sizes."""
    rules, at, tables = positions.rules, plays.position, positions.tables
    matadors, pips = tables.matadors, tables.pips
    after, later = (seat + 1) % rules.players, (seat + 2) % rules.players
    held = positions.hands[seat].take(at)
    hand, unseen = held ^ plays.tile, positions.unplayed.take(at) ^ held
    new, other = tables.ordinary_fits.take(plays.leaves), tables.ordinary_fits.take(plays.other_end)
    answers = unseen & (new | other | matadors)
    next_size, boneyard = count(positions.hands[after].take(at)), positions.tiles_to_draw(at)
    likely, unseen_size = count(answers), np.maximum(count(unseen), 1).astype(np.float32)
    last_lacked = positions.last_lacked[after].take(at)
    unproven = count(answers & ~positions.lacked[after].take(at))
    lately_unproven = count(answers & ~last_lacked)
    own_pips, unseen_pips = pips(hand), pips(unseen) / unseen_size
    rows: list[tuple[ArrayLike, float]] = [
        (pips(plays.tile), 6),
        ((plays.tile & matadors) != 0, 1),
        (tables.shown.take(plays.leaves), 4),
        (tables.shown.take(plays.other_end), 4),
        (new == 0, 1),
        (other == 0, 1),
        (new == other, 1),
        (count(hand & new), 2),
        (count(hand & other), 2),
        ((hand & (new | other)) != 0, 1),
        (pips(hand & (new | other)), 15),
        (count(hand & matadors), 2),
        (count(hand), 5),
        (own_pips, 30),
        (count(unseen & new), 3),
        (count(unseen & other), 3),
        (count(unseen & matadors), 2),
        (likely, 5),
        (unproven, 5),
        (lately_unproven, 5),
        (count(answers & ~positions.lacked[later].take(at)), 5),
        (np.exp(-(unproven / unseen_size * next_size)), 0.5),
        (next_size, 5),
        (unseen_pips * next_size - own_pips, 20),
        (boneyard, 8),
        (boneyard == 0, 1),
        (rules.players - 2, 2),
        (rules.teams, 1),
        (rules.draw == DrawRule.UNTIL_PLAYABLE, 1),
    ]
    if network_for(rules) is not Book.STANDARD:
        # These tell when to draw by choice, and when the next seat can be made to draw a lot.
        is_draw, next_draws = plays.tile == 0, np.minimum(boneyard, unseen_size / (likely + 1))
        rows += [
            (is_draw, 0.5),
            (is_draw * count(unseen & matadors) / unseen_size, 0.15),
            (next_draws, 5),
            (likely == 0, 1),
            (last_lacked != 0, 1),
            (np.exp(-(lately_unproven / unseen_size * next_size)), 0.5),
            (np.tanh((unseen_pips * (next_size + next_draws) - own_pips) / 20), 1),
            (boneyard / unseen_size, 0.5),
            (count(hand & tables.blanks), 2),
            (count(unseen & tables.blanks), 3),
            ((hand & matadors) != 0, 1),
            (1 / (count(hand) + 1), 0.5),
            (1 / next_size, 0.5),
            (rules.reserve, 2),
            (rules.scoring == Scoring.OUT_WINS, 1),
        ]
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
    layers = trained_layers(network_for(positions.rules))
    ratings: Floats = activations(layers, features(positions, seat, plays))[-1][0]
    return ratings
