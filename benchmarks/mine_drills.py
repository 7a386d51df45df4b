"""Finds the course's drills in seeded duels between Club bots, and writes study/course/drills.json.

A position is a drill for a habit if the course player needs that habit to find the right move, a
learner can find it with the lessons so far, and the analysis calls every other move a mistake.
A lead is almost never that clear unless the earlier habits find it too, so leads are mined apart.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.report import print_table
from games.bots import BOTS, Level, ReasonKind, analyse, real_choices
from games.bots.search import instinct_ratings
from games.rules import ALL_TILES, Game, Move, Placement, Rules, SeatView, Tile
from study import course
from study.course.habits import EVERY_HABIT, Habit, Points, points_by_move, rank

DRILLS_FILE = Path(course.__file__).with_name("drills.json")
DRILLS = 6
MOST_TILES = 8
GOOD_CHOICES = range(3, 6)
GOOD_MARGIN = 3
SEEDS = range(4)
LEAD_DEALS = 20_000
TRIES_A_LEAD = 60
DRILLS_A_LEAD = 2
"""The most drills in which the same tile is led. Otherwise nearly all would lead 6-6."""
FITTING_REASONS = {
    Habit.COUNTING: {ReasonKind.FEW_FIT},
    Habit.WEIGHT: {ReasonKind.SHEDS, ReasonKind.HEAVIER},
    Habit.MATADORS: {ReasonKind.KEEPS_MATADOR},
    Habit.LEAD: {ReasonKind.SHEDS, ReasonKind.HEAVIER, ReasonKind.FEW_FIT},
    Habit.BLANKS: {ReasonKind.KEEPS_A_PLAY, ReasonKind.OWN_PIPS, ReasonKind.THEIR_PIPS},
    Habit.BLOCKING: {ReasonKind.BLOCKS},
    Habit.FOLLOW_UP: {ReasonKind.KEEPS_A_PLAY},
    Habit.ENDGAME: {ReasonKind.SOLVED},
}


class Drill(NamedTuple):
    deck: list[Tile]
    view: SeatView
    choices: int
    margin: float
    """How many points the right move leads by, with the seed that gives it the smaller lead."""
    reason_fits: bool
    needs_later_lesson: bool
    """Whether an early drill has a matador to play, or its answer is to close an end."""

    @property
    def flaws(self) -> tuple[bool, ...]:
        """The ways in which a drill falls short of the ideal, the worst first."""
        is_odd_size = bool(self.view.history) and self.choices not in GOOD_CHOICES
        return self.margin < GOOD_MARGIN, not self.reason_fits, self.needs_later_lesson, is_odd_size

    @property
    def difficulty(self) -> tuple[bool, int, float]:
        """A lead of a double comes first, since the lesson begins with doubles."""
        doubles = {tile for tile in self.view.hand if tile.is_double} - self.view.rules.set.matadors
        is_odd_lead = not (self.view.history or doubles)
        return is_odd_lead, self.choices + len(self.view.hand), -self.margin

    def as_mapping(self) -> dict[str, object]:
        return {
            "deck": " ".join(map(str, self.deck)),
            "moves": " ".join(str(turn.move) for turn in self.view.history),
        }


def positions(deck: list[Tile], rng: Random) -> Iterator[SeatView]:
    """The decisions of one round in which the player's hand is small enough for a drill."""
    game = Game(Rules()).dealt(deck)
    while not game.round.ended:
        view = SeatView.to_act(game)
        if len(view.hand) <= MOST_TILES and len(real_choices(view)) > 1:
            yield view
        game = game.after(BOTS[Level.CLUB](view, rng))


def favourites(points: dict[Move, Points], habits: frozenset[Habit]) -> list[Move]:
    """The moves that a player with these habits might make."""
    best = max(rank(each, habits) for each in points.values())
    return [move for move, each in points.items() if rank(each, habits) == best]


def taught_move(points: dict[Move, Points], habit: Habit) -> Move | None:
    """The course player's move, if it takes this habit, and no later one, to find it."""
    so_far = frozenset(list(Habit)[: list(Habit).index(habit) + 1])
    move, *ties = favourites(points, EVERY_HABIT)
    is_found = not ties and favourites(points, so_far) == [move]
    return move if is_found and move not in favourites(points, EVERY_HABIT - {habit}) else None


def as_drill(deck: list[Tile], view: SeatView, move: Move, habit: Habit) -> Drill | None:
    """The position as a drill, if the analysis finds every other choice a mistake."""
    others = [str(other) for other in real_choices(view) if other != move]
    margins, reasons = [], []
    for seed in SEEDS:
        analysis = analyse(view, seed)
        if not all(analysis[other].loss.is_mistake for other in others):
            return None
        margins += [analysis[other].loss.points for other in others]
        reasons.append(next(iter(analysis.values())).reason)
    fits = reasons[0] is not None and reasons[0].kind in FITTING_REASONS[habit]
    has_matador = not view.rules.set.matadors.isdisjoint(view.hand)
    closes = isinstance(move, Placement) and not move.open
    is_ahead = habit in (Habit.COUNTING, Habit.WEIGHT) and (has_matador or closes)
    return Drill(deck, view, len(others) + 1, min(margins), fits, is_ahead)


def mine(rounds: int, seed: int) -> dict[Habit, list[Drill]]:
    """Play rounds until every habit has enough flawless drills, or the rounds run out."""
    rng, wanted = Random(f"drills {seed}"), [habit for habit in Habit if habit is not Habit.LEAD]
    found: dict[Habit, list[Drill]] = {habit: [] for habit in Habit}
    for _ in tqdm(range(rounds)):
        deck = rng.sample(ALL_TILES, len(ALL_TILES))
        for view in positions(deck, rng):
            every = points_by_move(view)
            points = {move: every[move] for move in real_choices(view)}
            for habit in wanted:
                is_new = all(drill.deck != deck for drill in chain(*found.values()))
                move = taught_move(points, habit) if is_new else None
                if move and (drill := as_drill(deck, view, move, habit)):
                    found[habit].append(drill)
        wanted = [h for h in wanted if sum(not any(d.flaws) for d in found[h]) < DRILLS]
        if not wanted:
            break
    return found


def mine_leads(seed: int) -> list[Drill]:
    """For each tile that the course leads, try the deals in which Club favours that lead most."""
    rng, deals = Random(f"leads {seed}"), defaultdict(list)
    for _ in range(LEAD_DEALS):
        deck = rng.sample(ALL_TILES, len(ALL_TILES))
        game = Game(Rules()).dealt(deck)
        view = SeatView.to_act(game)
        move, *ties = favourites(points_by_move(view), frozenset({Habit.LEAD}))
        if not ties:
            others = [other for other in view.legal_moves if other != move]
            rating, *other_ratings = instinct_ratings(view, [move, *others])
            deals[move].append((rating - max(other_ratings), deck, view))
    found: list[Drill] = []
    for move, rated in tqdm(deals.items()):
        likeliest = sorted(rated, key=lambda deal: -deal[0])[:TRIES_A_LEAD]
        drills = (as_drill(deck, view, move, Habit.LEAD) for _, deck, view in likeliest)
        found += islice(filter(None, drills), DRILLS_A_LEAD)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2500)
    parser.add_argument("--seed", type=int, default=1)
    options, written, rows = parser.parse_args(), {}, []
    mined = mine(options.rounds, options.seed) | {Habit.LEAD: mine_leads(options.seed)}
    for habit, found in mined.items():
        kept = sorted(found, key=lambda drill: drill.flaws)[:DRILLS]
        kept.sort(key=lambda drill: drill.difficulty)
        written[habit] = [drill.as_mapping() for drill in kept]
        choices = " ".join(str(drill.choices) for drill in kept)
        margins = " ".join(f"{drill.margin:.1f}" for drill in kept)
        rows.append([habit, len(found), choices, margins, sum(drill.reason_fits for drill in kept)])
    DRILLS_FILE.write_text(json.dumps(written, indent=2) + "\n")
    print_table(["Habit", "Found", "Choices", "Margins", "Reasons that fit"], rows)


if __name__ == "__main__":
    main()
