"""The controls that step through a run of positions: on the study page, the board and a puzzle."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple
from urllib.parse import parse_qsl


class Steps(NamedTuple):
    at: int
    starts: list[int]
    """The first position of each part, such as a round, followed by the number of positions."""
    query: str
    """The address of what is shown, without its path."""

    @property
    def kept(self) -> list[tuple[str, str]]:
        """The parts of the address that a step keeps, for a browser that runs no script."""
        return [pair for pair in parse_qsl(self.query) if pair[0] not in {"at", "line", "seat"}]

    @property
    def last(self) -> int:
        return self.starts[-1] - 1

    @property
    def earlier(self) -> int:
        return self.starts[max(bisect_left(self.starts, self.at) - 1, 0)]

    @property
    def back(self) -> int:
        return max(self.at - 1, 0)

    @property
    def forward(self) -> int:
        return min(self.at + 1, self.last)

    @property
    def later(self) -> int:
        return min(self.starts[bisect_right(self.starts, self.at)], self.last)
