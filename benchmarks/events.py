"""Pairing the largest Swiss event, stage by stage, while live games go on."""

import asyncio
import time

from benchmarks.contenders import fill, matador
from benchmarks.players import fetch, playing
from benchmarks.report import print_table

ENTRIES, STAGES, TABLES = 256, 15, 10
THINKING_SECONDS = 0.5


async def main() -> None:
    with matador(TABLES, free_draw=True, target=250) as (server, tables):
        code, session = fill(server, "event", ENTRIES, STAGES)
        seconds, waits, quiet = [], [], []
        async with playing(server, tables, THINKING_SECONDS) as tally:
            await asyncio.sleep(5)
            quiet += tally.delays
            for _ in range(STAGES):
                seen, start = len(tally.delays), time.monotonic()
                answer = await fetch(server.port, f"/e/{code}/pair/", f"sessionid={session}", b"")
                seconds.append(time.monotonic() - start)
                if b" 302 " not in answer[:20]:
                    raise RuntimeError(answer[:200])
                await asyncio.sleep(0.2)
                waits += tally.delays[seen:]
                await asyncio.to_thread(fill, server, "random_results", code)
    rows = [
        [
            f"Pairing {ENTRIES}: s, over {STAGES} stages",
            f"{min(seconds):.2f} to {max(seconds):.2f}",
        ],
        ["Worst ms for a move meanwhile", f"{1000 * max(waits):.0f}"],
        ["The same with no pairing", f"{1000 * max(quiet):.0f}"],
    ]
    print_table(["What", "Measured"], rows)


if __name__ == "__main__":
    asyncio.run(main())
