"""Whole games between bots, on the real rules engine, with seats rotated over the same deals."""

import argparse
import math
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.contenders import RELEASED_COMMIT, checkout_of
from benchmarks.report import print_table
from games.bots import BOTS, Bot, random_move, real_choices
from games.bots.contest import Contender, as_contender, wilson_interval, wins_game
from games.bots.endgame import solved_move
from games.bots.network.history import History
from games.bots.network.networks import WEIGHTS, load
from games.bots.program import Program
from games.policy.elo import SCALE
from games.rules import Book, DrawRule, Game, Move, Rules, SeatView
from games.rules.options import QUICK_ROUNDS

PLAYERS: dict[str, Bot] = {"random": random_move} | {str(level): bot for level, bot in BOTS.items()}
RELEASED_MASTER = f"master of {RELEASED_COMMIT}"
NETWORK = "a player network"


class Match(NamedTuple):
    """One side plays as `bot`, and every other as `rival`."""

    bot: str
    rival: str
    rules: Rules = Rules()


QUICK, TEAMS = Rules(round_limit=QUICK_ROUNDS), Rules(players=4, teams=True)
DRAWING_ON = Rules(draw=DrawRule.UNTIL_PLAYABLE)
MATCHES = {
    "grandmaster": Match("grandmaster", RELEASED_MASTER),
    "grandmaster casual": Match("grandmaster", "casual"),
    "grandmaster teams": Match("grandmaster", "casual", TEAMS),
    "grandmaster teams master": Match("grandmaster", "master", TEAMS),
    "grandmaster drawing on": Match("grandmaster", "master", DRAWING_ON),
    "quick grandmaster": Match("grandmaster", "casual", QUICK),
    "network": Match(NETWORK, "grandmaster"),
    "2 seats": Match("master", "casual"),
    "3 seats": Match("master", "casual", Rules(players=3)),
    "4 seats": Match("master", "casual", Rules(players=4)),
    "teams": Match("master", "casual", TEAMS),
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


class Sources(NamedTuple):
    """Where the contenders that are not today's levels come from."""

    released: Path
    weights: Path


@cache
def contender(name: str, sources: Sources) -> Contender:
    def by_network(view: SeatView, rng: Random) -> Move:
        """A duel's player network with no search, but with exact endgames."""
        if (solved := solved_move(view)) is not None:
            return solved
        moves = real_choices(view)
        return moves[History(view, load(sources.weights)).ratings(moves).argmax()]

    if name == RELEASED_MASTER:
        # The program ends with this process, which closes its input.
        command = [sys.executable, str(sources.released / "manage.py"), "bot", "--level", "master"]
        return Program([*command, "--seed", "0"], patience=60)
    return as_contender(by_network if name == NETWORK else PLAYERS[name])


def play(match: Match, sources: Sources, seed: int, number: int) -> Result:
    """Play one game, timing the measured bot's decisions: turns with more than one legal move."""
    bot, rival, times = contender(match.bot, sources), contender(match.rival, sources), []

    def timed(game: Game, rng: Random) -> Move:
        start = time.process_time()
        move = bot(game, rng)
        times.append(time.process_time() - start)
        return move

    has_won = wins_game(timed, rival, match.rules, seed=str(seed), number=number)
    return Result(has_won, len(times), sum(times), max(times, default=0))


def row(name: str, results: list[Result]) -> list[object]:
    match, games, wins = MATCHES[name], len(results), sum(result.won for result in results)
    low, high = wilson_interval(wins, games)
    is_rated = match.rules in {Rules(), QUICK} and 0 < wins < games
    return [
        f"{match.bot} against {match.rival}",
        Book.nearest(match.rules),
        "teams"
        if match.rules.teams
        else f"{match.rules.players} seats"
        + ", quick" * match.rules.is_quick
        + ", draw until playable" * (match.rules == DRAWING_ON),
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
    parser.add_argument("--weights", type=Path, default=WEIGHTS / "duel.npz", help="For `network`.")
    options, rows = parser.parse_args(), []
    with checkout_of(RELEASED_COMMIT) as released, ProcessPoolExecutor(options.processes) as pool:
        sources = Sources(released, options.weights)
        for name in options.only:
            games = pool.map(
                partial(play, MATCHES[name], sources, options.seed), range(options.games)
            )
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
