"""How near the analysis's grades are to the truth, beside those of earlier commits."""

import argparse
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
from tqdm import tqdm

from benchmarks.reasons import decisions
from benchmarks.report import print_table
from benchmarks.review import EARLIER, grade, graders
from games.bots import Shortfall, real_choices, solve
from games.bots.analysis import SMALLEST_MISTAKE
from games.bots.network.history import History
from games.bots.network.networks import TableKind, networks_for
from games.bots.network.search import Effort, guess_deals, look_ahead
from games.rules import Game, SeatView

LONG_PLAYOUTS = 3000
"""For each move. They go on to the end of the round, so the critic has no say in them."""
MORE_THAN_A_ROUND = 200
KEPT = 0.25
"""The share of a round's decisions that is graded, so that the positions come from many rounds."""

Worths = dict[str, float]


def exact(view: SeatView) -> Worths:
    solved = solve(view)
    return {str(move): solved[move] for move in real_choices(view)}


def played_out(view: SeatView) -> Worths:
    moves, rng = real_choices(view), np.random.default_rng(0)
    history = History(view, networks_for(view.rules))
    effort = Effort(LONG_PLAYOUTS, LONG_PLAYOUTS * len(moves), turns=MORE_THAN_A_ROUND)
    guessed = guess_deals(view, history, rng, effort.guesses)
    forecast, _ = look_ahead(view, history, moves, guessed, effort=effort, rng=rng)
    margins = forecast.for_seat(view.seat).margin.reshape(len(moves), -1).mean(axis=1)
    return dict(zip(map(str, moves), margins, strict=True))


TRUTHS: dict[str, tuple[TableKind, Callable[[SeatView], Worths]]] = {
    "Solved endgames": (TableKind.DUEL, exact),
    "Duels": (TableKind.DUEL, played_out),
    "Teams": (TableKind.TEAMS, played_out),
}


def positions(kind: TableKind, rng: Random, *, is_solved: bool) -> Iterator[Game]:
    for game in decisions(kind.rules, rng):
        if rng.random() < KEPT and bool(solve(SeatView.to_act(game))) == is_solved:
            yield game


def figures(truths: list[Worths], grades: list[dict[str, list[float]]]) -> list[str]:
    errors, regrets, false_alarms, caught = [], [], [], []
    for truth, graded in zip(truths, grades, strict=True):
        lost = {move: max(truth.values()) - worth for move, worth in truth.items()}
        said = {move: Shortfall(*graded[move]) for move in truth}
        errors.append(fmean(abs(said[move].points - lost[move]) for move in truth))
        regrets.append(lost[min(said, key=said.__getitem__)])
        false_alarms += [lost[m] < SMALLEST_MISTAKE for m in truth if said[m].is_mistake]
        caught += [said[m].is_mistake for m in truth if lost[m] >= SMALLEST_MISTAKE]
    shares = (f"{fmean(share):.1%}" for share in (false_alarms, caught))
    return [f"{fmean(errors):.2f}", f"{fmean(regrets):.2f}", *shares]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1, help="Tune on any other than the default.")
    parser.add_argument("--against", nargs="*", default=EARLIER, metavar="COMMIT")
    options, rows = parser.parse_args(), []
    with graders(options.against) as roots:
        for name, (kind, truth_of) in TRUTHS.items():
            found = positions(kind, Random(options.seed), is_solved=truth_of is exact)
            games = list(islice(found, options.positions))
            truths = [truth_of(SeatView.to_act(game)) for game in tqdm(games, desc=name)]
            for grader, root in roots.items():
                grades = [losses for _, losses in grade(root, "unsolved", games)]
                rows.append([name, grader, *figures(truths, grades)])
    headings = ["Error in points lost", "Cost of its best move", "False mistakes", "Mistakes found"]
    print_table(["Positions", "Grader", *headings], rows)


if __name__ == "__main__":
    main()
