"""What a review costs, and whether its accuracy ranks players of known strength."""

import argparse
import time
from random import Random
from statistics import fmean

from tqdm import tqdm

from benchmarks.report import print_table
from benchmarks.tournament import PLAYERS
from games.bots import accuracy, analyse, is_decision
from games.rules import Book, Game, Rules, SeatView


def graded(name: str, rules: Rules, games: int, seed: int) -> list[object]:
    """Review whole duels that the bot `name` plays against itself. Return a row of the report."""
    rng, losses, seconds = Random(seed), [], []
    for _ in tqdm(range(games), desc=name):
        game, spent = Game(rules), 0.0
        while game.winner is None:
            game = game.dealt(rng.sample(rules.set.tiles, len(rules.set.tiles)))
            while not game.round.ended:
                view = SeatView.of(game, game.round.turn)
                move = PLAYERS[name](view, rng)
                if is_decision(view):
                    start = time.process_time()
                    losses.append(analyse(view)[str(move)].loss)
                    spent += time.process_time() - start
                game = game.after(move)
        seconds.append(spent)
    return [
        name,
        len(losses),
        f"{accuracy([loss.points for loss in losses], rules.set):.1f}%",
        f"{fmean(loss.is_mistake for loss in losses):.1%}",
        f"{fmean(seconds):.1f}",
        f"{max(seconds):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", type=Book, choices=list(Book), default=Book.STANDARD)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rules, players = options.book.rules(), ("random", "casual", "club", "master")
    rows = [graded(name, rules, options.games, options.seed) for name in players]
    print_table(["Player", "Decisions", "Accuracy", "Mistakes", "CPU s a duel", "Most"], rows)


if __name__ == "__main__":
    main()
