"""Trains Grandmaster's networks, a kind of table on each core. Run it again to resume it."""

import argparse
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import active_children, get_context
from pathlib import Path

from benchmarks.report import print_table
from games.bots.network.networks import WEIGHTS, TableKind
from games.bots.worker import start_worker
from training.run import Run

ROUNDS = 10_000_000


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/train", description=__doc__)
    parser.add_argument("--only", type=TableKind, choices=list(TableKind))
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="For each kind of table.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, default=Path(__file__).with_name("runs"))
    use = parser.add_mutually_exclusive_group()
    use.add_argument("--install", action="store_true", help="Replace Grandmaster's weights.")
    use.add_argument("--response", action="store_true", help="Learn to beat Grandmaster's player.")
    options = parser.parse_args()
    if options.rounds < 1 or options.seed < 0:
        parser.error("--rounds must be 1 or more, and --seed 0 or more.")
    return options


def main() -> None:
    options = parse_options()
    runs = [
        Run(kind, options.rounds, options.seed, options.folder, options.response)
        for kind in ([options.only] if options.only else TableKind)
    ]
    with ProcessPoolExecutor(len(runs), get_context("spawn"), start_worker, (0,)) as pool:
        try:
            curves = list(pool.map(Run.train, runs, range(len(runs))))
        except KeyboardInterrupt:
            for worker in active_children():
                worker.terminate()
            sys.exit("\nTraining has stopped. The same command resumes it.")
    headings = ["Table", "Rounds", "CPU minutes", "Against Casual", "Against Club"]
    rows = [
        [
            run.kind,
            f"{rounds:,}",
            f"{minutes:.1f}",
            *(f"{m:+.2f}" for m in margins if m is not None),
        ]
        for run, curve in zip(runs, curves, strict=True)
        for rounds, minutes, *margins in curve
    ]
    print_table(headings + ["Against Grandmaster's player"] * options.response, rows)
    for run in runs:
        path = (
            shutil.copy(run.weights, WEIGHTS / f"{run.kind}.npz")
            if options.install
            else run.weights
        )
        print(f"The weights are in {path}.")


if __name__ == "__main__":
    main()
