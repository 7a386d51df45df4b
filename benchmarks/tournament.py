"""Whole games between bots, on the real rules engine, with seats rotated over the same deals."""

import argparse
import math
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.report import print_table, wilson_interval
from games.bots import BOTS, random_move
from games.policy.elo import SCALE
from games.rules import Book, Game, Rules, SeatView
from games.rules.options import QUICK_ROUNDS

PLAYERS = {"random": random_move} | {str(level): bot for level, bot in BOTS.items()}


class Match(NamedTuple):
    """One side plays as `bot`, and every other as `rival`."""

    bot: str
    rival: str
    rules: Rules = Rules()


QUICK = Rules(round_limit=QUICK_ROUNDS)
MATCHES = {
    "2 seats": Match("master", "casual"),
    "3 seats": Match("master", "casual", Rules(players=3)),
    "4 seats": Match("master", "casual", Rules(players=4)),
    "teams": Match("master", "casual", Rules(players=4, teams=True)),
    "master": Match("master", "club"),
    "club": Match("club", "casual"),
    "casual": Match("casual", "beginner"),
    "baseline": Match("casual", "random"),
    "quick master": Match("master", "casual", QUICK),
    "quick club": Match("club", "casual", QUICK),
    "quick casual": Match("casual", "beginner", QUICK),
}
for book, seats in ((Book.TRADITIONAL, 4), (Book.DOUBLE_NINE, 8)):
    MATCHES |= {
        f"{book} 2 seats": Match("master", "casual", book.rules()),
        f"{book} master": Match("master", "club", book.rules()),
        f"{book} club": Match("club", "casual", book.rules()),
        f"{book} casual": Match("casual", "beginner", book.rules()),
        f"{book} {seats} seats": Match("master", "casual", book.rules(players=seats)),
    }


class Result(NamedTuple):
    won: bool
    decisions: int
    seconds: float
    slowest: float


def play(match: Match, seed: int, number: int) -> Result:
    """Play one game, timing the measured bot's decisions: turns with more than one legal move."""
    rules = match.rules
    deals, side = divmod(number, rules.sides)
    dealer, rng = Random(f"deals {seed} {deals}"), Random(f"moves {seed} {number}")
    game, times = Game(rules), []
    while game.winner is None:
        game = game.dealt(dealer.sample(rules.set.tiles, len(rules.set.tiles)))
        while moves := game.round.legal_moves:
            move, seat = moves[0], game.round.turn
            if len(moves) > 1:
                view, is_measured = SeatView.of(game, seat), rules.side_of(seat) == side
                start = time.process_time()
                move = PLAYERS[match.bot if is_measured else match.rival](view, rng)
                times += [time.process_time() - start] * is_measured
            game = game.after(move)
    return Result(game.winner == side, len(times), sum(times), max(times, default=0))


def row(name: str, results: list[Result]) -> list[object]:
    match, games, wins = MATCHES[name], len(results), sum(result.won for result in results)
    low, high = wilson_interval(wins, games)
    is_rated = match.rules in {Rules(), QUICK} and 0 < wins < games
    return [
        f"{match.bot} against {match.rival}",
        Book.nearest(match.rules),
        "teams"
        if match.rules.teams
        else f"{match.rules.players} seats" + ", quick" * match.rules.is_quick,
        games,
        f"{wins / games:.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{SCALE * math.log10(wins / (games - wins)):+.0f}" if is_rated else "",
        f"{1000 * sum(r.seconds for r in results) / sum(r.decisions for r in results):.1f}",
        f"{1000 * max(result.slowest for result in results):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MATCHES, default=list(MATCHES))
    parser.add_argument("--games", type=int, default=1008, help="A multiple of 24 rotates evenly.")
    parser.add_argument("--seed", type=int, default=1, help="Tune on any other than the default.")
    parser.add_argument("--processes", type=int)
    options, rows = parser.parse_args(), []
    with ProcessPoolExecutor(options.processes) as pool:
        for name in options.only:
            games = pool.map(partial(play, MATCHES[name], options.seed), range(options.games))
            rows.append(row(name, list(tqdm(games, desc=name, total=options.games))))
    headings = [
        "Match",
        "Book",
        "Table",
        "Games",
        "Won",
        "95% interval",
        "Elo",
        "CPU ms a decision",
        "Slowest",
    ]
    print_table(headings, rows)


if __name__ == "__main__":
    main()
