"""How often the analysis gives a reason, whether its reasons hold, and what an answer costs."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import fmean

from tqdm import tqdm

from benchmarks.report import print_table
from games.bots import BOTS, Level, Reason, ReasonKind, analyse, is_decision, real_choices
from games.bots.reasons import measure
from games.bots.trials import run_trials
from games.rules import Book, Game, Rules, SeatView

BIG_LOSS = 3
FRESH_SEEDS = (101, 102, 103)
UNMEASURED = {ReasonKind.SOLVED, ReasonKind.CLOSE, ReasonKind.ONLY}
TABLES = {
    "Standard, 2 seats": Rules(),
    "Standard, 3 seats": Rules(players=3),
    "Standard, teams": Rules(players=4, teams=True),
    "Traditional, 2 seats": Book.TRADITIONAL.rules(),
    "Double-nine, 2 seats": Book.DOUBLE_NINE.rules(),
    "Double-nine, 8 seats": Book.DOUBLE_NINE.rules(players=8),
}


def decisions(rules: Rules, rng: Random) -> Iterator[Game]:
    """Decisions from rounds in which each seat is played by Beginner, Casual or Club."""
    while True:
        game = Game(rules).dealt(rng.sample(rules.set.tiles, len(rules.set.tiles)))
        levels = rng.choices((Level.BEGINNER, Level.CASUAL, Level.CLUB), k=rules.players)
        while not game.round.ended:
            view = SeatView.to_act(game)
            if is_decision(view):
                yield game
            game = game.after(BOTS[levels[game.round.turn]](view, rng))


def holding(view: SeatView, reasons: set[Reason]) -> list[bool]:
    """For each reason: do fresh playouts differ the same way, by at least half as much?"""
    runs = [run_trials(view, real_choices(view), seed) for seed in FRESH_SEEDS if reasons]

    def fresh(kind: ReasonKind, move: str) -> float:
        return fmean(measure(kind, view, t).mean() for r in runs for t in r if str(t.move) == move)

    return [
        (fresh(kind, better) - fresh(kind, worse)) / (one - other) >= 1 / 2
        for kind, better, worse, one, other in reasons
    ]


def row(name: str, count: int, seed: int, kinds: Counter[str]) -> list[object]:
    games, seconds = decisions(TABLES[name], Random(seed)), []
    views = (SeatView.to_act(game) for game in games)
    explained, close, held = [], [], []
    for _ in tqdm(range(count), desc=name):
        view, start = next(views), time.process_time()
        rated = list(analyse(view).values())
        seconds.append(time.process_time() - start)
        explained += [bool(move.reason) for move in rated if move.loss.points >= BIG_LOSS]
        close.append(rated[0].reason == Reason(ReasonKind.CLOSE))
        reasons = {move.reason for move in rated if move.reason}
        kinds.update(reason.kind for reason in reasons)
        held += holding(view, {reason for reason in reasons if reason.kind not in UNMEASURED})
    return [
        name,
        f"{fmean(explained):.1%} of {len(explained)}",
        f"{fmean(held):.1%} of {len(held)}",
        f"{fmean(close):.0%}",
        f"{1000 * fmean(seconds):.0f}",
        f"{1000 * max(seconds):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--decisions", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1, help="Tune on any other than the default.")
    options, kinds = parser.parse_args(), Counter[str]()
    rows = [row(name, options.decisions, options.seed, kinds) for name in options.only]
    headings = ["Big losses with a reason", "Reasons that hold", "Close hints", "CPU ms", "Slowest"]
    print_table(["Table", *headings], rows)
    print_table(["Reason", "Times given"], kinds.most_common())


if __name__ == "__main__":
    main()
