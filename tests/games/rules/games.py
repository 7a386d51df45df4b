"""Seeded games under every rule set, and the cases from a separate implementation."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from games.rules import ALL_TILES, DrawRule, Game, Rules

SEATINGS = ((2, False), (3, False), (4, False), (4, True))
RULE_SETS = [
    Rules(players=players, teams=teams, draw=draw, free_draw=free_draw, crosswise=crosswise)
    for (players, teams), draw, free_draw, crosswise in product(
        SEATINGS, DrawRule, (False, True), (False, True)
    )
]


def label(rules):
    return "-".join(map(str, rules.as_mapping().values()))


def cases(kind):
    def read(name):
        lines = (Path(__file__).parents[2] / "data" / f"{name}_records.jsonl").read_text()
        return [json.loads(line) for line in lines.splitlines()]

    return read(kind) + [c for c in read("limited") if bool(c["verdict"]) == (kind == "true")]


def positions(rules, seed):
    """Every position of one round of random play, the last included."""
    rng = Random(seed)
    game = Game(rules).dealt(rng.sample(ALL_TILES, len(ALL_TILES)))
    yield game
    while not game.round.ended:
        game = game.after(rng.choice(game.round.legal_moves))
        yield game


def reshuffled(game, seat, rng):
    """The same game, but with the tiles that this seat cannot see dealt out again."""
    round_ = game.round
    others = [number for number in range(game.rules.players) if number != seat]
    hidden = [*round_.boneyard, *(tile for number in others for tile in round_.hands[number])]
    rng.shuffle(hidden)
    hands = tuple(
        hand if number == seat else tuple(hidden.pop() for _ in hand)
        for number, hand in enumerate(round_.hands)
    )
    other = replace(round_, hands=hands, boneyard=tuple(hidden))
    return replace(game, rounds=(*game.rounds[:-1], other))
