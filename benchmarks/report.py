"""Statistics and table printing for the benchmarks."""

import math
import os
import platform
from collections.abc import Iterable, Sequence


def percentile(values: Sequence[float], rank: float) -> float:
    return sorted(values)[max(0, math.ceil(len(values) * rank / 100) - 1)]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print the machine's details and a Markdown table, ready for docs/figures.md."""
    print(f"\nPython {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
