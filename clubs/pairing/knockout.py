"""A knockout's bracket. Each stage's matches are in slots, counted from 0 at the top.

The winners in slots 0 and 1 meet in slot 0 of the next stage, and those in 2 and 3 in slot 1.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

Slots = dict[int, list[int]]
"""The entries in each slot of a stage. An entry that is alone in its slot has a bye."""


def stages_for(entries: int) -> int:
    """
    >>> stages_for(2), stages_for(8), stages_for(9)
    (1, 3, 4)
    """
    return max(1, (entries - 1).bit_length())


def first_stage(seeded: Sequence[int]) -> Slots:
    """Draw the bracket so that the best seeds get the byes, and meet as late as possible.

    >>> first_stage([1, 2, 3, 4, 5, 6])
    {0: [1], 1: [4, 5], 2: [2], 3: [3, 6]}
    """
    line = [0]
    for _ in range(stages_for(len(seeded))):
        line = [seed for high in line for seed in (high, 2 * len(line) - 1 - high)]
    return next_stage({n: seeded[seed] for n, seed in enumerate(line) if seed < len(seeded)})


def next_stage(winners: Mapping[int, int]) -> Slots:
    """The next stage's slots, given the entry that goes through from each slot, if any does.

    >>> next_stage({0: 1, 1: 5, 3: 6})
    {0: [1, 5], 1: [6]}
    """
    slots = defaultdict[int, list[int]](list)
    for slot in sorted(winners):
        slots[slot_after(slot, stages=1)].append(winners[slot])
    return dict(slots)


def slot_after(slot: int, *, stages: int) -> int:
    """The slot that this slot leads to, that many stages later."""
    return slot // (1 << stages)
