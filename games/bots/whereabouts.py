"""Where the tiles that a seat cannot see may be: how likely each place is, and whether any is."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.bots.bits import tables_for
from games.bots.inference import Evidence, Style, evidence, lead_rank, outranking
from games.bots.trials import guess_hands
from games.rules import SeatView, Tile


class Whereabouts(NamedTuple):
    """Unseen tiles about which the seat knows the same."""

    tiles: tuple[Tile, ...]
    chances: tuple[float, ...]
    """For each seat, the chance that it holds any one of these tiles. The rest is the boneyard."""


def whereabouts(view: SeatView) -> list[Whereabouts]:
    """How likely each unseen tile is to be in each hand, guessed as the analysis guesses."""
    tables, hands = tables_for(view.rules.set), guess_hands(view, np.random.default_rng(0)).hands
    others = [seat for number, seat in enumerate(evidence(view)) if number != view.seat]
    masks = sorted({mask for seat in others for bars in seat.barred for mask in bars})
    highest = max(map(lead_rank, view.dealt))
    # Tiles that no lead, draw or Greedy play tells apart are shown as one group, with its average.
    alike = defaultdict(list)
    for tile in view.unseen:
        rank = max(tile.lead_rank, highest)
        alike[rank, *(bool(mask & tables.bit[tile]) for mask in masks)].append(tile)
    return [
        Whereabouts(
            tuple(tiles),
            tuple(
                (np.bitwise_count(hands & tables.mask_of(tiles)).mean(axis=1) / len(tiles)).tolist()
            ),
        )
        for tiles in alike.values()
    ]


def is_possible(view: SeatView) -> bool:
    """Whether any deal could have led to this view, with every seat keeping to the rules."""
    return any(_can_place_every_tile(view, seats) for seats in _evidence_by_lead(view))


def _evidence_by_lead(view: SeatView) -> Iterator[list[Evidence]]:
    """The evidence about each seat, once for each tile that may have earned the lead."""
    rules, own = view.rules, max(view.dealt, key=lead_rank)
    higher = [tile for tile in rules.set.tiles if tile.lead_rank > own.lead_rank]
    tables = tables_for(rules.set)
    for top in [own] if view.leader == view.seat else sorted(higher, key=lead_rank, reverse=True):
        seats = evidence(view)
        for seat in seats:
            seat.bar_from_deal(outranking(top, rules), slots=rules.hand_size)
        seats[view.leader].bar_from_deal(tables.every_tile ^ tables.bit[top], slots=1)
        yield seats


def _can_place_every_tile(view: SeatView, seats: list[Evidence]) -> bool:
    """Whether each tile that the seat never held can have a slot of its own that allows it."""
    # The import takes a tenth of a second, which only a site that analyses should spend.
    import networkx as nx  # noqa: PLC0415

    others = [(number, seat) for number, seat in enumerate(seats) if number != view.seat]
    unseen = [tables_for(view.rules.set).bit[tile] for tile in view.unseen]
    graph = nx.Graph()
    tiles = unseen + [tile for _, seat in others for tile, _ in seat.played]
    graph.add_nodes_from(tiles)
    graph.add_edges_from((t, ("boneyard", n)) for t in unseen for n in range(view.boneyard_size))
    for number, seat in others:
        for tile, barred in (*seat.played, *((tile, seat.barred) for tile in unseen)):
            slots = (slot for slot, bars in enumerate(barred) if not bars[Style.FREE] & tile)
            graph.add_edges_from((tile, (number, slot)) for slot in slots)
    return len(nx.bipartite.hopcroft_karp_matching(graph, tiles)) == 2 * len(tiles)
