"""Trains one rule book's instinct by policy gradient, and writes it to games/bots/weights/.

Each step deals some rounds, plays each several times with a little randomness, and nudges the
network toward the moves of the playouts that beat their deal's average. The other seats are Greedy
in half of the deals, and the network itself in the other half.
"""

import argparse
import json
from itertools import cycle, pairwise

from games.bots import instinct  # isort: skip  (it limits NumPy's threads, so it loads first)

import numpy as np
from tqdm import tqdm

from games.bots.bits import Floats, tables_for
from games.bots.playouts import Playouts, best_in_each_position
from games.bots.positions import Plays, Positions, margins
from games.rules import Book, DrawRule, Opening, Rules, Train

HIDDEN = (32, 16)
DEALS, REPLAYS = 400, 8
LEARNING_RATE = 0.004
CURIOSITY = 0.02
"""The entropy bonus: a reward for staying undecided, so that the network does not settle early."""
STANDARD, TRADITIONAL, DOUBLE_NINE = (book.rules for book in Book)
TABLES = {
    Book.STANDARD: (
        STANDARD(),
        STANDARD(players=3),
        STANDARD(),
        STANDARD(players=4, teams=True),
        STANDARD(draw=DrawRule.UNTIL_PLAYABLE),
        STANDARD(),
        STANDARD(players=4),
        STANDARD(players=4, teams=True),
    ),
    Book.TRADITIONAL: (
        TRADITIONAL(),
        TRADITIONAL(players=3),
        TRADITIONAL(),
        TRADITIONAL(players=4, teams=True),
        TRADITIONAL(),
        STANDARD(free_draw=True),
        TRADITIONAL(),
        TRADITIONAL(players=4),
    ),
    Book.DOUBLE_NINE: (
        DOUBLE_NINE(),
        DOUBLE_NINE(players=3),
        DOUBLE_NINE(),
        DOUBLE_NINE(players=4, teams=True),
        DOUBLE_NINE(),
        STANDARD(set=9),
        DOUBLE_NINE(),
        DOUBLE_NINE(players=5),
        DOUBLE_NINE(),
        DOUBLE_NINE(players=8),
    ),
}
"""The tables that each book's network is trained at, in turn."""


def deal(rules: Rules, rng: np.random.Generator) -> Positions:
    """Deal a batch of rounds, each at the point where seat 0 has opened with a random tile."""
    tables = tables_for(rules.set)
    opened = [tables.ends_of(Train.empty(rules).after(Opening(tile))) for tile in tables.tiles]
    order = rng.permuted(np.tile(np.arange(len(tables.tiles)), (DEALS, 1)), axis=1).T
    deck, dealt = 1 << order, rules.players * rules.hand_size
    hands = deck[:dealt].reshape(rules.players, -1, DEALS).sum(axis=1)
    hands[0] ^= deck[0]
    learner = rng.integers(rules.sides, size=DEALS)
    sides = np.arange(rules.players)[:, None] % rules.sides
    positions = Positions(
        rules=rules,
        turn=np.ones(DEALS, np.int64),
        hands=hands,
        ends=np.array(opened)[order[0]].T,
        unplayed=tables.every_tile ^ deck[0],
        boneyard=deck[dealt:],
        boneyard_size=np.full(DEALS, len(deck) - dealt),
        lacked=np.zeros_like(hands),
        last_lacked=np.zeros_like(hands),
        is_greedy=(sides != learner) & (np.arange(DEALS) % 2 == 0),
    )
    return positions.taken(np.arange(DEALS).repeat(REPLAYS))


def gradient(layers: list[Floats], rules: Rules, rng: np.random.Generator) -> list[Floats]:
    turns = []

    def judge(positions: Positions, seat: int, plays: Plays) -> Floats:
        values = instinct.activations(layers, instinct.features(positions, seat, plays))
        ratings, at = values[-1][0], plays.position
        tried: Floats = (ratings + rng.gumbel(size=len(at))).astype(np.float32)
        odds = np.exp(ratings.astype(np.float64))
        chance = odds / np.bincount(at, odds)[at]
        push = -chance
        push[best_in_each_position(at, tried)] += 1
        spread = -chance * (ratings - np.bincount(at, chance * ratings)[at])
        turns.append((rules.side_of(seat), at, values, push, spread))
        return tried

    points = Playouts(deal(rules, rng), rng, judge).finish()
    results = np.array([margins(points, side) for side in range(rules.sides)])
    results = results.reshape(rules.sides, DEALS, REPLAYS)
    advantage = (results - results.mean(axis=2, keepdims=True)).reshape(rules.sides, -1)
    advantage /= advantage.std()
    slopes = [np.zeros_like(layer) for layer in layers]
    for side, at, values, push, spread in turns:
        error = (advantage[side, at] * push + CURIOSITY * spread)[None].astype(np.float32)
        for layer, slope, inputs in reversed(list(zip(layers, slopes, values, strict=False))):
            slope[:, :-1] += error @ inputs.T
            slope[:, -1] += error.sum(axis=1)
            error = layer[:, :-1].T @ error * (inputs > 0)
    return slopes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Book, choices=list(Book))
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    one = np.zeros(1, np.int64)
    inputs = len(instinct.features(deal(options.book.rules(), rng), 0, Plays(one, one, one, one)))
    layers = [
        rng.normal(0, before**-0.5, (after, before + 1)).astype(np.float32)
        for before, after in pairwise((inputs, *HIDDEN, 1))
    ]
    # The Adam optimiser's running averages.
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step, rules in zip(tqdm(range(1, options.steps + 1)), cycle(TABLES[options.book])):
        rate = LEARNING_RATE * min(step / 50, 1.02 - step / options.steps)
        slopes = gradient(layers, rules, rng)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean[:] += 0.1 * (slope - mean)
            square[:] += max(0.01, 1 / step) * (slope**2 - square)
            layer[:] += rate * mean / (np.sqrt(square) + 1e-3)
    rounded = [layer.astype(np.float64).round(4).tolist() for layer in layers]
    instinct.WEIGHTS[options.book].write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
