"""Properties of the pairing of drives, knockouts, and tables of three or four."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clubs.pairing import knockout
from clubs.pairing.drive import drive
from clubs.pairing.tables import open_tables
from clubs.standings import Played, standings

RNG = st.integers(0, 2**32).map(Random)


def play_drive(fields, rng, **options):
    """Yield each stage's field, its matches, who sits out, and the rests before it."""
    past, rests = [], []
    for stage, field in enumerate(fields):
        order = rng.sample(list(field), len(field))
        matches = drive(order, past=past, rests=rests, stages_left=len(fields) - stage, **options)
        resting = set(field).difference(*chain(*matches))
        yield field, matches, resting, Counter(rests)
        past, rests = past + matches, rests + list(resting)


def partnerships(stages):
    return Counter(frozenset(side) for stage in stages for side in chain(*stage[1]))


@settings(max_examples=40)
@given(st.lists(st.sets(st.integers(1, 11), min_size=4), min_size=1, max_size=8), RNG)
def test_a_drive_seats_everyone_once_and_the_rest_sit_out_in_turn(fields, rng):
    for field, matches, resting, rests in play_drive(fields, rng):
        playing = [entry for match in matches for side in match for entry in side]
        assert (sorted([*playing, *resting]), len(resting)) == (sorted(field), len(field) % 4)
        assert all(rests[one] <= rests[other] for one in resting for other in playing)


@pytest.mark.parametrize("size", [*range(4, 18), 37])
def test_a_drive_repeats_no_partner_for_as_many_stages_as_there_are_new_pairs(size):
    stages = min(15, size * (size - 1) // 2 // (size // 4 * 2))
    played = play_drive([range(1, size + 1)] * stages, Random(size))
    assert set(partnerships(played).values()) == {1}


@pytest.mark.parametrize("size", [4, 5, 8])
def test_in_a_longer_drive_all_have_been_partners_before_any_are_again(size):
    new_stages = size - 1 + size % 2
    stages = list(play_drive([range(1, size + 1)] * (new_stages + 2), Random(0)))
    assert len(partnerships(stages[:new_stages])) == size * (size - 1) // 2
    assert max(partnerships(stages).values()) == 2


def test_a_drive_keeps_two_who_block_each_other_at_different_tables():
    stages = play_drive([range(1, 13)] * 4, Random(0), apart={frozenset((1, 2))})
    tables = [set(chain(*match)) for stage in stages for match in stage[1]]
    assert (len(tables), [table for table in tables if {1, 2} <= table]) == (12, [])


@settings(max_examples=40)
@given(st.integers(2, 30), st.sampled_from([3, 4]), RNG)
def test_tables_of_three_or_four_seat_everyone(size, usual, rng):
    past = []
    for _ in range(3):
        tables = open_tables(rng.sample(range(size), size), usual=usual, past=past)
        assert sorted(chain(*tables)) == list(range(size))
        assert set(map(len, tables)) <= ({2, 3} if size in {2, 5} else {3, 4})
        past += tables
    assert size % usual or set(map(len, past)) == {usual}


@pytest.mark.parametrize(("size", "usual"), [(9, 3), (16, 4), (23, 4)])
def test_nobody_shares_a_table_twice_where_there_is_room(size, usual):
    past = open_tables(range(size), usual=usual, past=[])
    past += open_tables(range(size), usual=usual, past=past)
    met = Counter(frozenset(pair) for table in past for pair in combinations(table, 2))
    assert set(met.values()) == {1}


@given(st.integers(2, 256))
def test_top_seeds_get_the_byes_and_meet_as_late_as_they_can(size):
    slots, stages = knockout.first_stage(range(size)), knockout.stages_for(size)
    assert sorted(chain(*slots.values())) == list(range(size))
    byes = sorted(entries[0] for entries in slots.values() if len(entries) == 1)
    assert byes == list(range(2**stages - size))
    for left in reversed(range(stages)):
        winners = {slot: min(entries) for slot, entries in slots.items()}
        assert sorted(winners.values()) == list(range(2**left))
        slots = knockout.next_stage(winners)


def test_partners_in_a_drive_each_score_the_whole_result():
    played = [Played([[1, 2], [3, 4]], [50, 20], 0), Played([[1, 3], [2, 4]], [0, 5], 1)]
    rows = [(row.entry, row.wins, row.difference) for row in standings([1, 2, 3, 4], played)]
    assert rows == [(2, 2, 35), (1, 1, 25), (4, 1, -25), (3, 0, -35)]
