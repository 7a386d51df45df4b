"""What each habit of the course is worth, and how often a player with all of them wins a duel.

A habit's worth is the course player's margin in a round, minus the margin of the same player
without that habit, on the same deal and against Casual. The two play alike until they first
disagree, so the second player's round is played only from that point.
"""

import argparse
import json
import math
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from tqdm import tqdm

from benchmarks.report import print_table
from games.bots import BOTS, Bot, Level
from games.bots.contest import Z_95, wilson_interval
from games.rules import ALL_TILES, Game, Rules, SeatView
from study import course
from study.course.habits import EVERY_HABIT, Habit, best_move, course_move, points_by_move

WORTH_FILE = Path(course.__file__).with_name("worth.json")
LARGE_HABITS = frozenset({Habit.COUNTING, Habit.WEIGHT, Habit.MATADORS})
LARGE_HABITS_EVERY = 4
"""The large habits show clearly in few rounds, so they are measured on one deal in this many."""
MOST_MOVES = 1000


def without(habit: Habit) -> Bot:
    return lambda view, rng: course_move(view, rng, EVERY_HABIT - {habit})


def dealt(game: Game, dealer: Random) -> Game:
    return game.dealt(dealer.sample(ALL_TILES, len(ALL_TILES)))


def luck(game: Game, seed: int) -> Random:
    """A generator for this turn alone, so that players who reach it break its ties alike."""
    return Random(seed * MOST_MOVES + len(game.round.history))


def step(game: Game, bots: tuple[Bot, Bot], seed: int) -> Game:
    moves, seat = game.round.legal_moves, game.round.turn
    if len(moves) == 1:
        return game.after(moves[0])
    return game.after(bots[seat](SeatView.of(game, seat), luck(game, seed)))


def finished(game: Game, bots: tuple[Bot, Bot], seed: int) -> Game:
    while not game.round.ended:
        game = step(game, bots, seed)
    return game


def margin(game: Game) -> int:
    return game.scores[0] - game.scores[1]


def gains(habits: frozenset[Habit], dealer: Random) -> dict[Habit, int]:
    """Deal one round, and return the points that each of these habits gains in it for seat 0."""
    game, seed, rival = dealt(Game(Rules()), dealer), dealer.getrandbits(64), BOTS[Level.CASUAL]
    margins: dict[Habit, int] = {}
    while not game.round.ended:
        if game.round.turn or len(game.round.legal_moves) == 1:
            game = step(game, (course_move, rival), seed)
            continue
        # These are the two steps of `course_move`, taken apart so that the points are found once.
        points = points_by_move(SeatView.of(game, 0))
        played = best_move(points, luck(game, seed), EVERY_HABIT)
        for habit in habits.intersection(points[played]).difference(margins):
            if (move := best_move(points, luck(game, seed), EVERY_HABIT - {habit})) != played:
                margins[habit] = margin(finished(game.after(move), (without(habit), rival), seed))
        game = game.after(played)
    return {habit: margin(game) - margins.get(habit, margin(game)) for habit in habits}


def measure_worths(rounds: int, seed: int) -> dict[Habit, list[int]]:
    dealer = Random(f"rounds {seed}")
    found: dict[Habit, list[int]] = {habit: [] for habit in Habit}
    for number in tqdm(range(rounds), desc="rounds"):
        habits = EVERY_HABIT - LARGE_HABITS if number % LARGE_HABITS_EVERY else EVERY_HABIT
        for habit, gain in gains(habits, dealer).items():
            found[habit].append(gain)
    return found


def worth_row(habit: Habit, gained: list[int]) -> list[object]:
    mean, half = fmean(gained), Z_95 * stdev(gained) / math.sqrt(len(gained))
    return [habit, len(gained), f"{mean:.2f}", f"{mean - half:.2f} to {mean + half:.2f}"]


def duel_row(level: Level, duels: int, seed: int) -> list[object]:
    dealer, wins = Random(f"duels {seed} {level}"), 0
    for _ in tqdm(range(duels), desc=level):
        game = Game(Rules())
        while game.winner is None:
            game = finished(dealt(game, dealer), (course_move, BOTS[level]), dealer.getrandbits(64))
        wins += game.winner == 0
    low, high = wilson_interval(wins, duels)
    return [f"course against {level}", duels, f"{wins / duels:.1%}", f"{low:.1%} to {high:.1%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40_000, help="The saved worths took 80000.")
    parser.add_argument("--duels", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1, help="Tune on any other than the default.")
    parser.add_argument("--save", action="store_true", help="Write the worths for the lessons.")
    options = parser.parse_args()
    worths = measure_worths(options.rounds, options.seed)
    rows = [worth_row(habit, gained) for habit, gained in worths.items()]
    print_table(["Habit", "Rounds", "Points a round", "95% interval"], rows)
    if options.save:
        rounded = {habit: round(fmean(gained), 1) for habit, gained in worths.items()}
        WORTH_FILE.write_text(json.dumps(rounded, indent=2) + "\n")
    rows = [duel_row(level, options.duels, options.seed) for level in (Level.CASUAL, Level.CLUB)]
    print_table(["Match", "Games", "Won", "95% interval"], rows)


if __name__ == "__main__":
    main()
