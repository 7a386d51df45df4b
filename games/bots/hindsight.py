"""Each side's chance of winning through a round that is over, judged with every hand face up."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from games.bots.chances import chances_around, winning_chances
from games.bots.inference import evidence, known_position
from games.bots.network.history import History
from games.bots.network.networks import Networks, networks_for
from games.bots.network.playouts import ShortPlayouts
from games.bots.playouts import Playouts
from games.bots.positions import Positions
from games.bots.trials import playouts_within_budget
from games.rules import Game, SeatView

ANALYSES_A_ROUND = 2
"""With instinct, a round's chances may cost as much as analysing this many of its first moves."""
SHUFFLES = 4
"""With the networks, only the draws before the next play depend on the boneyard's order."""


def chances_through(games: Sequence[Game]) -> list[list[int]]:
    """For each of a round's positions in order, each side's chance of winning, in per cent."""
    rules, rng, last = games[0].rules, np.random.default_rng(0), games[-1].round
    views = [replace(SeatView.of(games[0], 0), seat=side) for side in range(rules.sides)]
    chances = np.zeros((rules.sides, len(games)))
    chances[:] = [winning_chances(view, np.array(last.points)[:, None, None])[0] for view in views]
    if under_way := [game for game in games[1:] if not game.round.ended]:
        if networks := networks_for(rules):
            found = _by_network(views, under_way, networks, rng)
        else:
            found = _by_instinct(views, under_way, rng)
        chances[:, 1 : len(under_way) + 1] = np.mean(found, axis=2)
        # The playouts begin from a train, so the deal is given the next position's chances.
        chances[:, 0] = chances[:, 1]
    per_cent: list[list[int]] = np.rint(100 * chances).astype(int).T.tolist()
    return per_cent


def _by_network(
    views: list[SeatView], games: list[Game], networks: Networks, rng: np.random.Generator
) -> list[np.ndarray]:
    """Each side's chances, by position and shuffle. `games` starts after the round's first move."""
    history = History(SeatView.of(games[-1], 0), networks)
    moments = np.arange(1, len(games) + 1).repeat(SHUFFLES)
    positions = _face_up(history.positions.taken(moments), games, rng)
    playouts = ShortPlayouts(positions, history.clues.taken(moments), networks, rng)
    forecast = playouts.forecast(turns=0)
    margin = forecast.margin.reshape(len(games), SHUFFLES)
    pairs = zip(views, (margin, -margin), strict=True)
    return [chances_around(view, own, forecast.spread) for view, own in pairs]


def _by_instinct(
    views: list[SeatView], games: list[Game], rng: np.random.Generator
) -> list[np.ndarray]:
    """Each side's chances, by position and playout."""
    rules = games[0].rules
    budget = ANALYSES_A_ROUND * playouts_within_budget(len(rules.set.tiles))
    known = [known_position(view := SeatView.of(game, 0), evidence(view)) for game in games]
    for position in known:
        position.boneyard = position.boneyard[:0]
    names = [field.name for field in fields(Positions)[1:]]
    joined = Positions(rules, *(np.hstack([getattr(one, name) for one in known]) for name in names))
    copies = joined.taken(np.arange(len(games)).repeat(max(budget // len(games), 1)))
    points = Playouts(_face_up(copies, games, rng), rng).finish()
    return [winning_chances(view, points.reshape(rules.sides, len(games), -1)) for view in views]


def _face_up(copies: Positions, games: list[Game], rng: np.random.Generator) -> Positions:
    """Give equally many copies of each game's position its true hands, and a shuffled boneyard."""
    tables, each = copies.tables, len(copies.turn) // len(games)
    hands = [[tables.mask_of(hand) for hand in game.round.hands] for game in games]
    boneyards = np.zeros((len(games), each, len(tables.tiles)), np.int64)
    for game, boneyard in zip(games, boneyards, strict=True):
        left = boneyard[:, : len(game.round.boneyard)]
        left[:] = [tables.bit[tile] for tile in game.round.boneyard]
        rng.permuted(left, axis=1, out=left)
    return replace(
        copies, hands=np.repeat(hands, each, axis=0).T, boneyard=np.concatenate(boneyards).T
    )
