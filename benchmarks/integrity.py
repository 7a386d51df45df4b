"""How often honest bots, and a player who copies the analysis, would open an engine report."""

import argparse
from collections.abc import Callable
from random import Random
from statistics import fmean, stdev

from tqdm import tqdm

from benchmarks.report import print_table
from games.bots import BOTS, Analysis, Level, accuracy, analyse, is_decision
from games.rules import QUICK_ROUNDS, Game, Move, Rules, SeatView, parse_move
from moderation.patterns import CAREER_GAMES, CAREERS, ENGINE_LIMITS, EngineLimit, is_engine_like

Player = Callable[[SeatView, Analysis, Random], Move]


def club(view: SeatView, analysis: Analysis, rng: Random) -> Move:
    return BOTS[Level.CLUB](view, rng)


def master(view: SeatView, analysis: Analysis, rng: Random) -> Move:
    return BOTS[Level.MASTER](view, rng)


def copier(view: SeatView, analysis: Analysis, rng: Random) -> Move:
    """Someone who types the round into an analysis board, whose guesses are not the review's."""
    return parse_move(next(iter(analyse(view, seed=1))))


def accuracies(player: Player, rules: Rules, rng: Random) -> list[int]:
    """Each seat's accuracy in one quick match, as a review would give it."""
    game, losses = Game(rules), [list[float]() for _ in range(rules.players)]
    while game.winner is None:
        game = game.dealt(rng.sample(rules.set.tiles, len(rules.set.tiles)))
        while moves := game.round.legal_moves:
            move, view = moves[0], SeatView.to_act(game)
            if is_decision(view):
                move = player(view, analysis := analyse(view), rng)
                if view.rounds_left != 0 or any(r.loss.points for r in analysis.values()):
                    losses[game.round.turn].append(analysis[str(move)].loss.points)
            game = game.after(move)
    return [round(accuracy(lost, rules.set)) for lost in losses if lost]


def is_reported(career: list[int], usual: EngineLimit) -> bool:
    """Whether the check after any game of a career opens a report."""
    ends = range(usual.games, len(career) + 1)
    return any(is_engine_like(career[end - usual.games : end], usual) for end in ends)


def row(player: Player, seating: tuple[int, bool], results: int, seed: int) -> list[object]:
    """Play until there are enough results, and then draw many careers from those."""
    rules = Rules(players=seating[0], teams=seating[1], round_limit=QUICK_ROUNDS)
    rng, found = Random(seed), []
    for _ in tqdm(range(results // rules.players), desc=f"{player.__name__} {seating}"):
        found += accuracies(player, rules, rng)
    usual = ENGINE_LIMITS[seating]
    reports = sum(is_reported(rng.choices(found, k=CAREER_GAMES), usual) for _ in range(CAREERS))
    table = "Teams" if rules.teams else f"{rules.players} seats"
    figures = (f"{fmean(found):.1f}", f"{stdev(found):.1f}", f"{usual.limit} over {usual.games}")
    return [player.__name__.title(), table, len(found), *figures, f"{reports:,}"]


def main() -> None:
    players = {player.__name__: player for player in (club, master, copier)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=players, default=list(players))
    parser.add_argument("--results", type=int, default=240, help="For Club. Others get a quarter.")
    parser.add_argument("--seed", type=int, default=1, help="Tune on any other than the default.")
    options = parser.parse_args()
    rows = [
        row(players[name], seating, options.results // (1 if name == "club" else 4), options.seed)
        for name in options.only
        for seating in ENGINE_LIMITS
    ]
    headings = ["Player", "Table", "Results", "Accuracy", "Deviation", "Limit"]
    print_table([*headings, f"Reported, of {CAREERS:,}"], rows)


if __name__ == "__main__":
    main()
