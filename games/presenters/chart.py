"""Line charts as SVG coordinates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 300, 100
LEAST_SPAN = 20


class Chart(NamedTuple):
    points: str
    """The `points` of a polyline."""
    low: int
    high: int


def line_chart(values: Sequence[float], *, ceiling: float = math.inf) -> Chart:
    """
    >>> line_chart([0, 20, 10])
    Chart(points='0,100 150,0 300,50', low=0, high=20)
    """
    low = round(min(*values, ceiling - LEAST_SPAN))
    high = max(round(max(values)), low + LEAST_SPAN)
    step, scale = WIDTH / max(len(values) - 1, 1), HEIGHT / (high - low)
    points = (
        f"{round(n * step, 1):g},{round((high - value) * scale, 1):g}"
        for n, value in enumerate(values)
    )
    return Chart(" ".join(points), low, high)
