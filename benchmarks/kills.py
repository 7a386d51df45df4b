"""Breaks a site over and over during live games, slow games, events and sending mail.

It fails as soon as a turn, or anything that a player was shown, has been lost.
"""

import argparse
import asyncio
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tqdm import tqdm

from benchmarks.report import print_table
from tests.backends import Postgres, Redis
from tests.site.kills import break_each_part, kill_over_and_over

KILLS_A_CROWD = 100


def one_process(folder: Path, seed: int) -> Counter[str]:
    return asyncio.run(kill_over_and_over(folder, kills=KILLS_A_CROWD, seed=seed))


def two_processes(folder: Path, seed: int) -> Counter[str]:
    with Postgres(fsync="on") as postgres, Redis() as redis:
        return asyncio.run(break_each_part(folder / str(seed), postgres, redis, seed=seed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowds", type=int, default=10)
    parser.add_argument(
        "--cluster",
        action="store_true",
        help="Kill and pause each part of a site on two processes, once for each crowd.",
    )
    options, start = parser.parse_args(), time.monotonic()
    run, counts = two_processes if options.cluster else one_process, Counter[str]()
    with tempfile.TemporaryDirectory(prefix="matador-kills-") as folder:
        for seed in tqdm(range(options.crowds), desc="Crowds"):
            counts += run(Path(folder), seed)
    counts["seconds"] = round(time.monotonic() - start)
    print_table(["What", "Count"], ([name, f"{n:,}"] for name, n in sorted(counts.items())))


if __name__ == "__main__":
    main()
