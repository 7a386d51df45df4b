"""Trains the bots' instinct by policy gradient, and writes games/bots/instinct.json.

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

from games.bots.bits import EVERY_TILE, TILES, Floats, ends_of
from games.bots.playouts import Playouts, best_in_each_position
from games.bots.positions import Plays, Positions, margins
from games.rules import DrawRule, Opening, Rules, Train

HIDDEN = (32, 16)
DEALS, REPLAYS = 400, 8
LEARNING_RATE = 0.004
CURIOSITY = 0.02
"""The entropy bonus: a reward for staying undecided, so that the network does not settle early."""
TABLES = (
    Rules(),
    Rules(players=3),
    Rules(),
    Rules(players=4, teams=True),
    Rules(draw=DrawRule.UNTIL_PLAYABLE),
    Rules(),
    Rules(players=4),
    Rules(players=4, teams=True),
)
OPENING_ENDS = np.array([ends_of(Train().after(Opening(tile))) for tile in TILES]).T


def deal(rules: Rules, rng: np.random.Generator) -> Positions:
    """Deal a batch of rounds, each at the point where seat 0 has opened with a random tile."""
    order = rng.permuted(np.tile(np.arange(len(TILES)), (DEALS, 1)), axis=1).T
    deck, dealt = 1 << order, rules.players * rules.hand_size
    hands = deck[:dealt].reshape(rules.players, -1, DEALS).sum(axis=1)
    hands[0] ^= deck[0]
    learner = rng.integers(rules.sides, size=DEALS)
    sides = np.arange(rules.players)[:, None] % rules.sides
    positions = Positions(
        rules=rules,
        hands=hands,
        ends=OPENING_ENDS[:, order[0]],
        unplayed=EVERY_TILE ^ deck[0],
        boneyard=deck[dealt:],
        boneyard_size=np.full(DEALS, len(TILES) - dealt),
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

    points = Playouts(deal(rules, rng), rng, judge).finish(1)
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
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    one = np.zeros(1, np.int64)
    inputs = len(instinct.features(deal(Rules(), rng), 0, Plays(one, one, one, one)))
    layers = [
        rng.normal(0, before**-0.5, (after, before + 1)).astype(np.float32)
        for before, after in pairwise((inputs, *HIDDEN, 1))
    ]
    # The Adam optimiser's running averages.
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step, rules in zip(tqdm(range(1, options.steps + 1)), cycle(TABLES)):
        rate = LEARNING_RATE * min(step / 50, 1.02 - step / options.steps)
        slopes = gradient(layers, rules, rng)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean[:] += 0.1 * (slope - mean)
            square[:] += max(0.01, 1 / step) * (slope**2 - square)
            layer[:] += rate * mean / (np.sqrt(square) + 1e-3)
    rounded = [layer.astype(np.float64).round(4).tolist() for layer in layers]
    instinct.WEIGHTS.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
