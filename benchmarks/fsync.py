"""What it costs to wait for the disk at each commit: `MATADOR_FSYNC` on and off, by turns."""

import argparse
import asyncio
from statistics import median

from tqdm import tqdm

from benchmarks.contenders import allow_open_files
from benchmarks.load import ours_flat_out
from benchmarks.report import print_table


def spread(values: list[float], digits: int) -> str:
    return "{:.{n}f} ({:.{n}f} to {:.{n}f})".format(
        median(values), min(values), max(values), n=digits
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--pairs", type=int, default=8)
    options = parser.parse_args()
    allow_open_files()
    speeds: dict[str, list[float]] = {"on": [], "off": []}
    for pair in tqdm(range(options.pairs), desc="Flat out"):
        for setting in sorted(speeds, reverse=pair % 2 == 1):
            run = await ours_flat_out(options.seconds, fsync=setting)
            speeds[setting].append(run.moves_a_second)
    ratios = [on / off for on, off in zip(*speeds.values(), strict=True)]
    print_table(
        ["Moves a second, on", "Off", "Ratio within a pair"],
        [[spread(speeds["on"], 0), spread(speeds["off"], 0), spread(ratios, 2)]],
    )


if __name__ == "__main__":
    asyncio.run(main())
