"""Pairing a drive: people enter alone, play in pairs, and change partners at every stage."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from random import Random

from clubs.pairing.look_ahead import schedule
from clubs.pairing.matching import Pair, Pairs, cheapest
from clubs.pairing.tables import Group, grouped

AT_A_TABLE = 4
SMALL_FIELD = 36
"""With more people than this, no event has enough stages to force a repeated partner."""
ROTAS_TRIED = 12


def drive(
    field: Sequence[int],
    *,
    past: Sequence[tuple[Group, Group]],
    rests: Sequence[int],
    apart: Pairs = (),
    stages_left: int = 1,
) -> list[tuple[Pair, Pair]]:
    """Pair a stage, given the two sides of each `past` match. Whoever is left over sits out.

    Those who sit out have had the fewest `rests`. The other aims, most important first: repeat no
    partner in all `stages_left` (which includes this stage), keep the pairs in `apart` from
    sharing a table, and repeat few opponents.

    >>> [(first, second)] = drive([1, 2, 3, 4, 5], past=[((1, 2), (3, 4))], rests=[5])
    >>> 5 in first + second, {first, second} & {(1, 2), (3, 4)}
    (True, set())
    """
    partnered = Counter(frozenset(side) for match in past for side in match)
    opposed = Counter(frozenset(pair) for match in past for pair in product(*match))
    pairs = _new_partners(field, partnered, Counter(rests), apart, stages_left)
    pairs = pairs or _least_repeated_partners(field, partnered, Counter(rests), apart)
    apart_unit = 1 + sum(times**2 for times in opposed.values())

    def cost(table: Group) -> int:
        facing = list(map(frozenset, product(*(pairs[side] for side in table))))
        return sum(opposed[two] ** 2 + apart_unit * (two in apart) for two in facing)

    tables = grouped(range(len(pairs)), [2] * (len(pairs) // 2), cost)
    return [(pairs[one], pairs[other]) for one, other in tables]


def _new_partners(
    field: Sequence[int], partnered: Pairs, rests: Counter[int], apart: Pairs, stages: int
) -> list[Pair]:
    """Pairs that are all new, and that leave new pairs for the most stages. Empty if none found."""
    new = [pair for pair in combinations(field, 2) if frozenset(pair) not in partnered]
    willing = [pair for pair in new if frozenset(pair) not in apart]
    in_a_stage = len(field) // AT_A_TABLE * 2
    most = min(stages if len(field) <= SMALL_FIELD else 1, len(new) // in_a_stage)
    rng = Random(repr(field))
    for ahead in range(most, 0, -1):
        for allowed in (willing, new) if willing != new else (new,):
            for _ in range(ROTAS_TRIED if len(field) % AT_A_TABLE else 1):
                if found := schedule(allowed, _rota(field, rests, ahead, rng)):
                    return found[0]
    return []


def _rota(field: Sequence[int], rests: Counter[int], stages: int, rng: Random) -> list[list[int]]:
    """Who plays in each of the next stages. Among those whose turn it is, a lot picks who rests."""
    rests, fields, left_over = rests.copy(), [], len(field) % AT_A_TABLE
    for _ in range(stages):
        order = sorted(rng.sample(field, len(field)), key=rests.__getitem__)
        rests.update(order[:left_over])
        fields.append(order[left_over:])
    return fields


def _least_repeated_partners(
    field: Sequence[int], partnered: Counter[frozenset[int]], rests: Counter[int], apart: Pairs
) -> list[Pair]:
    # Each seat on the bench is a negative number, and whoever is paired with one sits out.
    bench = range(-(len(field) % AT_A_TABLE), 0)
    costs = {
        pair: len(field) * partnered[frozenset(pair)] ** 2 + (frozenset(pair) in apart)
        for pair in combinations(field, 2)
    }
    rest_unit = len(field) * (1 + max(costs.values()))
    costs |= {(seat, entry): rest_unit * rests[entry] for seat, entry in product(bench, field)}
    return [pair for pair in cheapest(costs) if pair[0] not in bench]
