"""Each side's chance of winning through a round that is over, judged with every hand face up."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from games.bots.inference import evidence, known_position
from games.bots.master import winning_chances
from games.bots.playouts import Playouts
from games.bots.positions import Positions
from games.bots.trials import playouts_within_budget
from games.rules import Game, SeatView

ANALYSES_A_ROUND = 2
"""A round's chances may cost as much as analysing this many of its first decisions."""


def chances_through(games: Sequence[Game]) -> list[list[int]]:
    """For each of a round's positions in order, each side's chance of winning, in per cent."""
    rules, rng = games[0].rules, np.random.default_rng(0)
    # The playouts begin from a train, so the deal is given the chances of the position after it.
    under_way = [game for game in games[1:] if not game.round.ended]
    each = max(ANALYSES_A_ROUND * playouts_within_budget(len(rules.set.tiles)) // len(games), 1)
    points = np.zeros((rules.sides, len(games), each), np.int64)
    if under_way:
        batches = [_shuffled(game, each, rng) for game in under_way]
        names = [field.name for field in fields(Positions)[1:]]
        joined = (np.concatenate([getattr(b, name) for b in batches], axis=-1) for name in names)
        played_out = Playouts(Positions(rules, *joined), rng).finish()
        points[:, 1 : len(under_way) + 1] = played_out.reshape(rules.sides, -1, each)
        points[:, 0] = points[:, 1]
    if games[-1].round.ended:
        points[:, -1] = np.array(games[-1].round.points)[:, None]
    view = SeatView.of(games[0], 0)
    by_side = [winning_chances(replace(view, seat=s), points) for s in range(rules.sides)]
    chances: list[list[int]] = np.rint(100 * np.mean(by_side, axis=2)).astype(int).T.tolist()
    return chances


def _shuffled(game: Game, copies: int, rng: np.random.Generator) -> Positions:
    """Copies of a position with its true hands, each with the boneyard in another order."""
    round_, view = game.round, SeatView.of(game, 0)
    positions = known_position(view, evidence(view)).taken(np.zeros(copies, np.int64))
    tables = positions.tables
    positions.hands[:] = [[tables.mask_of(hand)] for hand in round_.hands]
    boneyard = np.array([[tables.bit[tile] for tile in round_.boneyard]] * copies, np.int64)
    positions.boneyard = np.zeros((len(tables.tiles), copies), np.int64)
    positions.boneyard[: len(round_.boneyard)] = rng.permuted(boneyard, axis=1).T
    return positions
