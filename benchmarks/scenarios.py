"""The command line of a benchmark whose scenarios can be run on an earlier commit too."""

import argparse
import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from pathlib import Path
from statistics import median_low
from typing import Any

from tqdm import tqdm

from benchmarks.contenders import allow_open_files, checkout_of
from benchmarks.report import print_table
from tests.server import ROOT

Figures = dict[str, float | str]
Scenario = Callable[[Path], Coroutine[Any, Any, Figures]]


class Scenarios(dict[str, Scenario]):
    def add(self, function: Scenario) -> Scenario:
        return self.setdefault(function.__name__, function)

    def main(self, description: str | None) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("--only", nargs="+", choices=self, default=list(self))
        parser.add_argument("--against", metavar="COMMIT", help="Measure this commit too.")
        parser.add_argument("--repeats", type=int, default=1, help="The commits take turns.")
        options, rows = parser.parse_args(), []
        allow_open_files()
        with ExitStack() as stack:
            roots = {"Matador": ROOT}
            if options.against:
                roots[options.against] = stack.enter_context(checkout_of(options.against))
            for name in tqdm(options.only):
                runs: list[list[Figures]] = [[] for _ in roots]
                for _ in range(options.repeats):
                    for own, root in zip(runs, roots.values(), strict=True):
                        own.append(asyncio.run(self[name](root)))
                        tqdm.write(f"{name}: {own[-1]}", file=sys.stderr)
                for label in runs[0][0]:
                    rows.append([label, *(_summary([run[label] for run in own]) for own in runs)])
        print_table(["What", *roots], rows)


async def timed(work: Awaitable[bytes], status: bytes = b"200") -> tuple[float, bytes]:
    start, answer = time.monotonic(), await work
    if answer.split()[1] != status:
        raise RuntimeError(answer[:300])
    return time.monotonic() - start, answer


def _summary(values: list[Any]) -> str:
    """One run's figure, or the median and range of several."""
    low, middle, high = map(_shown, (min(values), median_low(values), max(values)))
    return middle if low == high else f"{middle} ({low} to {high})"


def _shown(value: float | str) -> str:
    return value if isinstance(value, str) else f"{float(f'{value:.3g}'):,g}"
