"""Grades records with whichever commit is first on the path. `benchmarks.review` runs this.

It reads a task and a list of records as JSON, and prints the CPU time and the losses for each.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate

import games.bots
from games.rules import Game, Record, SeatView, read_record

# Before the one analysis, grading had a module of its own, and gave no reasons and no graph.
IS_EARLY = find_spec("games.bots.analysis") is None
GRADER = import_module("games.bots.review" if IS_EARLY else "games.bots.analysis")


def losses(view: SeatView) -> dict[str, tuple[float, float]]:
    if IS_EARLY:
        return GRADER.shortfalls(view)
    return {move: rated.loss for move, rated in GRADER.analyse(view).items()}


def review(record: Record) -> Callable[[], list]:
    """The work of a whole review, which returns the loss of each move that was played."""
    game, rounds = Game(record.rules), []
    for round_ in record.rounds:
        rounds.append(list(accumulate(round_.moves, Game.after, initial=game.dealt(round_.deck))))
        game = rounds[-1][-1]

    def work() -> list:
        found = []
        for positions in rounds:
            for before, (seat, move) in zip(positions, positions[-1].round.history, strict=False):
                if GRADER.is_decision(view := SeatView.of(before, seat)):
                    found.append(losses(view)[str(move)])
            if not IS_EARLY:
                games.bots.chances_through(positions)
        return found

    return work


def main() -> None:
    task, records = json.load(sys.stdin)
    if task == "unsolved":
        GRADER.solve = lambda view, **limits: {}
    answers = []
    for written in [records[0], *records]:
        game = (record := read_record(json.dumps(written).encode())).replay()
        work = review(record) if task == "review" else None
        start = time.process_time()
        found = work() if work else losses(SeatView.of(game, game.round.turn))
        answers.append((time.process_time() - start, found))
    # The first record is graded twice, so that loading the weights is not timed.
    print(json.dumps(answers[1:]))


if __name__ == "__main__":
    main()
