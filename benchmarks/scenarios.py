"""The command line of a benchmark whose scenarios can be run on an earlier commit too."""

import argparse
import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack
from pathlib import Path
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
        options, rows = parser.parse_args(), []
        allow_open_files()
        with ExitStack() as stack:
            roots = {"Matador": ROOT}
            if options.against:
                roots[options.against] = stack.enter_context(checkout_of(options.against))
            for name in tqdm(options.only):
                runs = [asyncio.run(self[name](root)) for root in roots.values()]
                rows += [[label, *(_shown(run[label]) for run in runs)] for label in runs[0]]
                tqdm.write(f"{name}: {runs}", file=sys.stderr)
        print_table(["What", *roots], rows)


async def timed(work: Awaitable[bytes], status: bytes = b"200") -> tuple[float, bytes]:
    start, answer = time.monotonic(), await work
    if answer.split()[1] != status:
        raise RuntimeError(answer[:300])
    return time.monotonic() - start, answer


def _shown(value: float | str) -> str:
    return value if isinstance(value, str) else f"{float(f'{value:.3g}'):,g}"
