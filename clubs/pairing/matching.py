"""Choosing the best set of pairs, in which no entry appears twice."""

from collections.abc import Collection, Mapping

Pair = tuple[int, int]
Pairs = Collection[frozenset[int]]
Costs = Mapping[Pair, int]


def cheapest(costs: Costs) -> list[Pair]:
    """Choose as many pairs as possible and, among such choices, the lowest total cost."""
    # Imported here, because it is slow to load.
    import networkx as nx  # noqa: PLC0415

    ceiling = 1 + max(costs.values(), default=0)
    graph = nx.Graph((*pair, {"weight": ceiling - price}) for pair, price in costs.items())
    return sorted((min(pair), max(pair)) for pair in nx.max_weight_matching(graph, True))
