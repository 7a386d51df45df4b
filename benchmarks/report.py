"""Statistics and table printing for the benchmarks."""

import math
import os
import platform
from collections.abc import Iterable, Sequence

Z_95 = 1.96


def percentile(values: Sequence[float], rank: float) -> float:
    return sorted(values)[max(0, math.ceil(len(values) * rank / 100) - 1)]


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate."""
    rate, spread = wins / games, Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return centre - half, centre + half


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print the machine's details and a Markdown table, ready for docs/figures.md."""
    print(f"\nPython {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
