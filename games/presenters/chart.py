"""Line charts as SVG coordinates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 300, 100
LEAST_SPAN = 20


class Chart(NamedTuple):
    lines: list[str]
    """The `points` of a polyline for each series."""
    low: int
    high: int


def line_chart(*series: Sequence[float], ceiling: float = math.inf) -> Chart:
    """
    >>> line_chart([0, 20, 10])
    Chart(lines=['0,100 150,0 300,50'], low=0, high=20)
    """
    low = round(min(*map(min, series), ceiling - LEAST_SPAN))
    high = max(round(max(map(max, series))), low + LEAST_SPAN)

    def points(values: Sequence[float]) -> str:
        step, scale = WIDTH / max(len(values) - 1, 1), HEIGHT / (high - low)
        return " ".join(
            f"{round(n * step, 1):g},{round((high - value) * scale, 1):g}"
            for n, value in enumerate(values)
        )

    return Chart([points(values) for values in series], low, high)
