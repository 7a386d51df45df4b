"""The habits that the course teaches, and a player who follows them and nothing else.

The player gives each move points, as a learner would, and plays the move with the most.
`python -m benchmarks.course` measures what each habit is worth.
"""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from random import Random

from games.rules import DUEL_SEATS, Move, Opening, Placement, SeatView, Tile, Train

Play = Opening | Placement

MATADOR_COST = 20
"""So high that a matador is almost never played while an ordinary tile fits."""
BLANK_POINTS = 2
BLOCKING_POINTS = 5
FOLLOW_UP_POINTS = 5
NEARLY_OUT_TILES = 3
CHOICES_AHEAD = 2
"""How many choices, by either player, the endgame is counted for after the move itself."""


class Habit(StrEnum):
    """The habits in teaching order. Each value is the slug of a lesson."""

    COUNTING = "counting"
    WEIGHT = "weight"
    MATADORS = "matadors"
    LEAD = "lead"
    BLANKS = "blanks"
    BLOCKING = "blocking"
    FOLLOW_UP = "follow-up"
    ENDGAME = "endgame"


EVERY_HABIT = frozenset(Habit)
Points = Mapping[Habit, int]


def answers(view: SeatView, move: Play) -> list[Tile]:
    """The unseen tiles that fit after a move."""
    matadors = view.rules.set.matadors.difference(view.train.tiles)
    return sorted((_fits_after(view.train, move) | matadors).difference(view.hand))


def answer_count(view: SeatView, move: Play) -> int:
    """The number of answers to a move. An answer that is heavier than any matador counts twice."""
    return sum(2 if tile.pips > view.rules.set.total else 1 for tile in answers(view, move))


def pips_shed(view: SeatView, move: Play) -> int:
    return move.tile.pips


def spends_matador(view: SeatView, move: Play) -> bool:
    return move.tile in view.rules.set.matadors


def is_best_lead(view: SeatView, move: Play) -> bool:
    """Whether a move leads the heaviest ordinary double, or else the heaviest ordinary tile."""
    if not isinstance(move, Opening):
        return False
    ordinary = set(view.hand) - view.rules.set.matadors
    leads = {tile for tile in ordinary if tile.is_double} or ordinary
    return move.tile in leads and move.tile.pips == max(tile.pips for tile in leads)


def blank_balance(view: SeatView, move: Play) -> int:
    """Of the ordinary tiles with a blank that fit after a move: those held, minus those unseen."""
    return sum(
        1 if tile in view.hand else -1 for tile in _fits_after(view.train, move) if not tile.low
    )


def blank_ends(view: SeatView, move: Play) -> int:
    """How many ends take only a matador after a move."""
    return view.train.after(move).needed.count(())


def has_follow_up(view: SeatView, move: Play) -> bool:
    """Whether the hand still has an ordinary tile that fits after a move."""
    return not _fits_after(view.train, move).isdisjoint(view.hand)


def endgame_gain(view: SeatView, move: Play) -> int:
    """In an open endgame, the pips that the seat sheds minus those that its opponent sheds.

    The count starts with `move` and stops after `CHOICES_AHEAD` more choices, each made as well
    as possible. A pass or an only move is followed without counting as a choice.
    """
    return _gain(view.train, move, frozenset(view.hand), frozenset(view.unseen), CHOICES_AHEAD)


def applies(view: SeatView, habit: Habit) -> bool:
    """Whether a habit has a say in this position. The last four habits are for duels only."""
    if habit in (Habit.COUNTING, Habit.WEIGHT, Habit.MATADORS):
        return True
    if habit is Habit.LEAD:
        return not view.history
    if view.rules.players != DUEL_SEATS:
        return False
    opponent_tiles = sum(view.hand_sizes) - len(view.hand)
    return {
        Habit.BLANKS: True,
        Habit.BLOCKING: len(view.hand) < opponent_tiles,
        Habit.FOLLOW_UP: opponent_tiles <= NEARLY_OUT_TILES,
        Habit.ENDGAME: view.boneyard_size == 0,
    }[habit]


SCORING = {
    Habit.COUNTING: (answer_count, -1),
    Habit.WEIGHT: (pips_shed, 1),
    Habit.MATADORS: (spends_matador, -MATADOR_COST),
    Habit.LEAD: (is_best_lead, 1),
    Habit.BLANKS: (blank_balance, BLANK_POINTS),
    Habit.BLOCKING: (blank_ends, BLOCKING_POINTS),
    Habit.FOLLOW_UP: (has_follow_up, FOLLOW_UP_POINTS),
    Habit.ENDGAME: (endgame_gain, 1),
}
"""For each habit: the function that counts, and the points for each thing that it counts."""
DECIDING = frozenset({Habit.LEAD, Habit.ENDGAME})
"""These habits choose the move by themselves, and the other habits only break their ties."""


def points_by_move(view: SeatView) -> dict[Move, Points]:
    """For each way to play a tile, the points that it gets from each habit that applies."""
    scoring = [(habit, *SCORING[habit]) for habit in Habit if applies(view, habit)]
    return {
        move: {habit: count(view, move) * points for habit, count, points in scoring}
        for move in view.legal_moves
        if isinstance(move, Play)
    }


def rank(points: Points, habits: frozenset[Habit] = EVERY_HABIT) -> tuple[int, int]:
    """A move's sort key for a player with these habits: the deciding points, then the rest."""
    deciding = rest = 0
    for habit in habits.intersection(points):
        if habit in DECIDING:
            deciding += points[habit]
        else:
            rest += points[habit]
    return deciding, rest


def course_move(view: SeatView, rng: Random, habits: frozenset[Habit] = EVERY_HABIT) -> Move:
    """The move of a player with these habits, who breaks ties at random and draws only if stuck."""
    points = points_by_move(view)
    return best_move(points, rng, habits) if points else view.legal_moves[0]


def best_move(points: Mapping[Move, Points], rng: Random, habits: frozenset[Habit]) -> Move:
    return max(points, key=lambda move: (rank(points[move], habits), rng.random()))


# Three habits ask this about every move, and it is most of their work.
@lru_cache(maxsize=64)
def _fits_after(train: Train, move: Play) -> frozenset[Tile]:
    """The ordinary tiles, held or unseen, that fit after a move."""
    after = train.after(move)
    return after.fitting.difference(after.tiles, after.tile_set.matadors)


def _gain(
    train: Train, move: Play, hand: frozenset[Tile], other: frozenset[Tile], choices: int
) -> int:
    """How many more pips `hand` sheds than `other`, starting with its own `move`."""
    train, hand, shed = train.after(move), hand - {move.tile}, move.tile.pips
    if not hand or not choices:
        return shed
    for sign, mover, waiter in ((-1, other, hand), (1, hand, other)):
        if plays := _distinct_plays(train, mover):
            left = choices - (len(plays) > 1)
            return shed + sign * max(_gain(train, play, mover, waiter, left) for play in plays)
    return shed


def _distinct_plays(train: Train, hand: frozenset[Tile]) -> list[Play]:
    """A hand's plays. Two plays of one tile that leave the same ends count as one."""
    plays = (play for tile in hand for play in train.placements(tile))
    return [*{(play.tile, *sorted(train.after(play).shown)): play for play in plays}.values()]
