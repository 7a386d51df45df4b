"""What open slow games cost: the idle server's CPU, and the home page's queries."""

import time

from benchmarks.contenders import fill, matador
from benchmarks.report import print_table

GAMES, SECONDS = 10_000, 40
MAIL = {
    "EMAIL_URL": "smtp://127.0.0.1:9",
    "MATADOR_FROM_EMAIL": "site@matador.test",
    "MATADOR_HTTPS_HOST": "matador.test",
}
"""Mail settings, so that both queues are polled. No player has an address, so nothing is sent."""


def main() -> None:
    with (
        matador(1, settings=MAIL) as (full, _),
        matador(1, settings=MAIL) as (empty, _),
    ):
        full.stop()
        fill(full, "slow_games", GAMES)
        full.start()
        time.sleep(5)
        servers = {f"{GAMES:,} slow games": full, "One game": empty}
        before = {name: server.cpu_seconds() for name, server in servers.items()}
        time.sleep(SECONDS)
        rows = [
            [name, f"{(server.cpu_seconds() - before[name]) / SECONDS:.2%}"]
            for name, server in servers.items()
        ]
        print_table(["With nothing due", "Share of a core"], rows)
        queries = fill(empty, "home_queries", [1, 50])
    print_table(["A player's slow games", "Queries for home"], queries)


if __name__ == "__main__":
    main()
