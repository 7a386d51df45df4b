"""What a review costs beside earlier commits, and whether accuracy ranks players of known skill."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from tqdm import tqdm

from benchmarks.contenders import RELEASED_COMMIT, checkout_of
from benchmarks.report import print_table
from benchmarks.tournament import PLAYERS
from games.bots import Shortfall, accuracy
from games.rules import Book, Game, Record, Rules, SeatView
from tests.server import ROOT

BEFORE_GRANDMASTER = "4eba00c"
EARLIER = [BEFORE_GRANDMASTER, RELEASED_COMMIT]


@contextmanager
def graders(commits: list[str]) -> Iterator[dict[str, Path]]:
    """The folders of this checkout and of these commits, by name."""
    with ExitStack() as stack:
        yield {"Now": ROOT} | {name: stack.enter_context(checkout_of(name)) for name in commits}


def grade(root: Path, task: str, games: list[Game]) -> list[tuple[float, Any]]:
    """Run `grade_with.py` on the code in `root`."""
    command = [sys.executable, "-P", Path(__file__).with_name("grade_with.py")]
    asked = json.dumps([task, [Record.of(game).as_mapping() for game in games]]).encode()
    environment = os.environ | {"PYTHONPATH": str(root)}
    return json.loads(subprocess.check_output(command, input=asked, env=environment))


def duel(name: str, rules: Rules, rng: Random) -> Game:
    game = Game(rules)
    while game.winner is None:
        game = game.dealt(rng.sample(rules.set.tiles, len(rules.set.tiles)))
        while not game.round.ended:
            game = game.after(PLAYERS[name](SeatView.to_act(game), rng))
    return game


def row(name: str, games: list[Game], roots: dict[str, Path]) -> list[object]:
    reviews = [grade(root, "review", games) for root in roots.values()]
    losses = [Shortfall(*loss) for _, found in reviews[0] for loss in found]
    now, *earlier = (fmean(seconds for seconds, _ in answers) for answers in reviews)
    return [
        name,
        len(losses),
        f"{accuracy([loss.points for loss in losses], games[0].rules.set):.1f}%",
        f"{fmean(loss.is_mistake for loss in losses):.1%}",
        f"{now:.2f}",
        *(f"{seconds:.2f} ({now / seconds:.2f})" for seconds in earlier),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", type=Book, choices=list(Book), default=Book.STANDARD)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--against", nargs="*", default=EARLIER, metavar="COMMIT")
    options, rows = parser.parse_args(), []
    with graders(options.against) as roots:
        for name in tqdm(("random", "casual", "club", "master", "grandmaster")):
            rng = Random(options.seed)
            games = [duel(name, options.book.rules(), rng) for _ in range(options.games)]
            rows.append(row(name, games, roots))
    headings = ["Player", "Decisions", "Accuracy", "Mistakes", "CPU s a duel"]
    print_table([*headings, *options.against], rows)


if __name__ == "__main__":
    main()
