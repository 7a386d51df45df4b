"""Seeded games under every rule set, and the cases from a separate implementation."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from games.rules import Book, DrawRule, Game, LeadRule, Rules, RulesError, Scoring, TileSet
from games.rules.options import HAND_SIZES, HANDS, RESERVES

MATADORS = TileSet.DOUBLE_SIX.matadors
SEATINGS = ((2, False), (3, False), (4, False), (4, True))
RULE_SETS = [
    Rules(players=players, teams=teams, draw=draw, free_draw=free_draw, crosswise=crosswise)
    for (players, teams), draw, free_draw, crosswise in product(
        SEATINGS, DrawRule, (False, True), (False, True)
    )
]
BOOK_RULES = [
    Book.TRADITIONAL.rules(),
    Book.TRADITIONAL.rules(players=4, teams=True),
    Book.TRADITIONAL.rules(players=3, hand=5, crosswise=True),
    Book.DOUBLE_NINE.rules(),
    Book.DOUBLE_NINE.rules(players=8),
]


def label(rules):
    return "-".join(map(str, rules.as_mapping().values()))


def any_rules(rng):
    """A random mix of all the options that can be dealt."""
    while True:
        tile_set = rng.choice(list(TileSet))
        players = rng.choice(list(HAND_SIZES[tile_set]))
        with suppress(RulesError):
            return Rules(
                set=tile_set,
                players=players,
                teams=players == 4 and rng.random() < 0.5,
                hand=rng.choice([None, None, *HANDS]),
                reserve=rng.choice(RESERVES),
                draw=rng.choice(list(DrawRule)),
                lead=rng.choice(list(LeadRule)),
                scoring=rng.choice(list(Scoring)),
                free_draw=rng.random() < 0.5,
                crosswise=rng.random() < 0.5,
            )


def cases(kind):
    def read(name):
        lines = (Path(__file__).parents[2] / "data" / f"{name}_records.jsonl").read_text()
        return [json.loads(line) for line in lines.splitlines()]

    later = read("limited") + read("variant")
    return read(kind) + [c for c in later if bool(c["verdict"]) == (kind == "true")]


def positions(rules, seed):
    """Every position of one round of random play, the last included."""
    rng = Random(seed)
    game = Game(rules).dealt(rng.sample(rules.set.tiles, len(rules.set.tiles)))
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
