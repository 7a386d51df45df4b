"""Kills a server a thousand times during live games, slow games, events and sending mail.

It fails as soon as anything that a player was shown has been lost.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from benchmarks.report import print_table
from tests.site.kills import kill_over_and_over

KILLS_A_CROWD = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowds", type=int, default=10, help=f"Of {KILLS_A_CROWD} kills each.")
    crowds, start = parser.parse_args().crowds, time.monotonic()
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="matador-kills-") as folder:
        for seed in tqdm(range(crowds), desc="Crowds"):
            counts += asyncio.run(kill_over_and_over(Path(folder), kills=KILLS_A_CROWD, seed=seed))
    counts["seconds"] = round(time.monotonic() - start)
    print_table(["What", "Count"], ([n.capitalize(), f"{c:,}"] for n, c in counts.items()))


if __name__ == "__main__":
    main()
