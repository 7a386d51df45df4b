from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.pairing.round_robin import round_robin, stages_left
from clubs.pairing.swiss import swiss
from clubs.standings import Played, standings


def duel(first, second, winner, margin, absent=()):
    sides = [[entry] for entry in (first, second) if entry]
    won = sides.index([winner]) if winner else None
    return Played(sides, [margin * (side == won) for side in range(len(sides))], won, absent)


def met_in(played):
    return [frozenset(side[0] for side in match.sides) for match in played]


def every_pairing(field):
    if not field:
        yield []
    for other in field[1:]:
        for rest in every_pairing([entry for entry in field[1:] if entry != other]):
            yield [(field[0], other), *rest]


@given(st.integers(2, 9), st.randoms(use_true_random=False), st.floats(0, 0.8))
def test_swiss_is_the_best_of_all_pairings(size, rng, density):
    wins = {entry: rng.randrange(4) for entry in range(size)}
    ranked, byes = sorted(wins, key=wins.get, reverse=True), rng.sample(range(size), size // 2)
    met, apart = (
        {frozenset(pair) for pair in combinations(ranked, 2) if rng.random() < share}
        for share in (density, 0.15)
    )

    def faults(pairs):
        sets = list(map(frozenset, pairs))
        gaps = sum((wins[one] - wins[other]) ** 2 for one, other in pairs)
        return len(met.intersection(sets)), len(apart.intersection(sets)), gaps

    pairs, bye = swiss(ranked, wins, met=met, byes=byes, apart=apart)
    field = [entry for entry in ranked if entry != bye]
    assert sorted(entry for pair in pairs for entry in pair) == sorted(field)
    best = {
        rests: min(map(faults, every_pairing([entry for entry in ranked if entry != rests])))
        for rests in (
            [entry for entry in ranked[::-1] if entry not in byes] if size % 2 else [None]
        )
    }
    assert bye == min(best, key=lambda rests: best[rests][0])
    assert faults(pairs) == best[bye]


def night(size, stages, rng):
    """Every match and bye of a Swiss event with random winners."""
    played, field = [], rng.sample(range(1, size + 1), size)
    for stage in range(stages):
        rows = standings(field, played)
        pairs, bye = swiss(
            [row.entry for row in rows],
            {row.entry: row.wins for row in rows},
            met={pair for pair in met_in(played) if len(pair) == 2},
            byes=[match.sides[0][0] for match in played if not match.sides[1:]],
            apart=(),
            stages_left=stages - stage,
        )
        played += [duel(*pair, rng.choice(pair), rng.randrange(1, 60)) for pair in pairs]
        played += [duel(bye, None, bye, 0)] if bye else []
    return played


@pytest.mark.parametrize(
    ("size", "stages", "nights"),
    [(6, 4, 100), (6, 5, 40), (5, 5, 40), (7, 6, 20), (8, 7, 20), (10, 9, 5), (61, 9, 1)],
)
def test_no_night_has_a_repeat_or_a_second_bye_that_could_be_avoided(size, stages, nights):
    for seed in range(nights):
        played = night(size, stages, Random(seed))
        assert len(set(met_in(played))) == stages * ((size + 1) // 2)


def test_with_more_stages_than_opponents_everyone_meets_before_anyone_meets_again():
    played = night(4, 5, Random(0))
    assert (len(set(met_in(played[:6]))), len(played)) == (6, 10)


def test_an_entry_that_never_played_is_last_and_its_bye_is_no_win():
    played = [duel(1, 2, 1, 80), duel(3, None, 3, 0), duel(3, 1, 1, 0, absent=[3])]
    rows = standings([4, 3, 2, 1], played)
    assert [(row.entry, row.wins) for row in rows] == [(1, 2), (2, 0), (3, 0), (4, 0)]
    gone = standings([3, 2, 1], played[:2], gone={3})
    assert [(row.entry, row.wins) for row in gone] == [(1, 1), (2, 0), (3, 0)]


@pytest.mark.parametrize("size", [2, 5, 8, 32])
@pytest.mark.parametrize("late", [0, 1])
def test_in_a_round_robin_everyone_meets_once(size, late):
    field, met, stages = list(range(size)), Counter(), 0
    planned = stages_left(field, met=met)
    while pairs := round_robin(field, met=met):
        assert max(Counter(entry for pair in pairs for entry in pair).values()) == 1
        met.update(map(frozenset, pairs))
        field, stages = list(range(size + late)), stages + 1
    assert met == Counter(map(frozenset, combinations(field, 2)))
    assert late or stages == planned == size - 1 + size % 2


def test_opponents_wins_break_a_tie_and_a_forfeit_from_behind_counts_as_0():
    played = [duel(1, 2, 1, 5), duel(3, 4, 3, 5), duel(2, 5, 2, -40), duel(4, 6, None, 0)]
    rows = standings([3, 1, 2, 4, 5, 6], played)
    assert [(row.entry, row.rank, row.difference, row.ahead_by) for row in rows[:3]] == [
        (1, 1, 5, "opponents_wins"),
        (3, 2, 5, "difference"),
        (2, 3, -5, "wins"),
    ]


def test_in_a_large_field_someone_kept_from_all_their_neighbours_meets_one_further_off():
    apart = {frozenset((1, other)) for other in range(2, 60)}
    pairs, _bye = swiss(range(1, 61), {}, met=(), byes=[], apart=apart)
    assert (1, 60) in pairs
