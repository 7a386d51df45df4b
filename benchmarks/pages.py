"""Leaderboards, profiles and admin lists with 100,000 players and 1,000,000 rating changes.

Whole pages go through Django's test client, on SQLite. Every player is in one pool, which is the
hardest case. The baseline is the usual way to rank in Django: a window function and an offset.
"""

import argparse
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from random import Random

import django

DIRECTORY = tempfile.TemporaryDirectory(prefix="matador-pages-")
os.environ |= {"MATADOR_DATA_DIR": DIRECTORY.name, "DATABASE_URL": "", "REDIS_URL": ""}
os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
django.setup()

from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F, Model, Window
from django.db.models.functions import Rank
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from benchmarks.contenders import checkout_of
from benchmarks.report import percentile, print_table
from games.models import Rating, RatingChange, Seat, Status, Table
from games.policy import elo
from games.policy.ranking import MONTH, WEEK

# These are not imported, so that this file can measure an earlier commit too.
PAGE_SIZE, YOUNG_OBJECTS = 50, 35_000
BUSIEST_SHARE = 250
"""The busiest player, whose profile is measured separately, is in one of every this many games."""


def insert(sample: Model, names: str, rows: list[tuple[object, ...]]) -> None:
    """Insert copies of `sample`, with `rows` in the named columns. `bulk_create` is 10x slower."""
    given = names.split()
    fixed = {
        field.column: field.get_db_prep_save(getattr(sample, field.attname), connection)
        for field in sample._meta.fields
        if field.column not in given and not field.primary_key
    }
    columns, marks = ", ".join([*given, *fixed]), ", ".join(["%s"] * (len(given) + len(fixed)))
    statement = f"INSERT INTO {sample._meta.db_table} ({columns}) VALUES ({marks})"  # noqa: S608
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(*row, *fixed.values()) for row in rows])


@transaction.atomic
def fill(players: int, changes: int, rng: Random) -> None:
    """Invent players and 90 days of random results, with ratings that agree with the ledger."""
    now, games = timezone.now(), changes // 2
    users = User.objects.bulk_create(User(username=f"player{n}") for n in range(players))
    ratings = [Rating(pk=user.pk, player=user, pool="duel") for user in users]
    tables, seats, lines = [], [], []
    for table in tqdm(range(1, games + 1), desc="Filling"):
        age = timedelta(days=90) * (1 - table / games)
        at, pair = connection.ops.adapt_datetimefield_value(now - age), rng.sample(ratings, 2)
        if table % BUSIEST_SHARE == 0 and ratings[0] not in pair:
            pair[rng.randrange(2)] = ratings[0]
        tables.append((table, str(table), at))
        entrants = [elo.Entrant(r.value, r.games, n, 1 - n) for n, r in enumerate(pair)]
        for n, delta in enumerate(elo.rating_changes(elo.Pool.DUEL, entrants, winner=0)):
            rating, after = pair[n], pair[n].value + delta
            seats.append((table, n, rating.pk, n == 0, 100 - 50 * n, rating.value, after))
            lines.append((table, rating.pk, n == 0, delta, after, at))
            rating.value, rating.shown, rating.last_played_at = after, elo.whole(after), now - age
            rating.games, rating.wins = rating.games + 1, rating.wins + (n == 0)
            rating.week_change += round(delta) * (age < WEEK)
            rating.month_change += round(delta) * (age < MONTH)
    Rating.objects.bulk_create(ratings)
    insert(Table(status=Status.FINISHED, pool="duel", winner=0), "id code ended_at", tables)
    insert(Seat(), "table_id number player_id won score rating rating_after", seats)
    insert(RatingChange(), "table_id rating_id won delta after created_at", lines)


def measure(name: str, work: Callable[[], object], repeats: int) -> list[object]:
    work()
    times, counts = [], set()
    for _ in range(repeats):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            work()
            times.append(1000 * (time.perf_counter() - start))
        counts.add(len(queries))
    spread = " or ".join(map(str, sorted(counts)))
    return [name, spread, f"{percentile(times, 50):.0f}", f"{percentile(times, 95):.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--changes", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=300)
    parser.add_argument("--against", metavar="COMMIT", help="Then measure this commit too.")
    options, rng = parser.parse_args(), Random(1)
    call_command("migrate", verbosity=0)
    fill(options.players, options.changes, rng)
    # Closing checkpoints SQLite's write-ahead log, as a running server does regularly.
    connection.close()
    # As `serve` does once it has started.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    clients = [Client(headers={"host": "localhost"}) for _ in range(21)]
    for client in clients:
        client.force_login(User.objects.get(username=f"player{rng.randrange(options.players)}"))
        # A test client loads the middleware at its first request. A server does that only once.
        client.get("/robots.txt")
    staff = clients.pop()
    staff.force_login(User.objects.create_superuser("root"))

    def get(path: str, client: Client | None = None) -> None:
        if (client or rng.choice(clients)).get(path).status_code != HTTPStatus.OK:
            raise RuntimeError(f"{path} failed")

    def by_window() -> None:
        start = rng.randrange(options.players)
        ranked = Rating.objects.filter(pool="duel", games__gte=5, player__is_active=True)
        ranked = ranked.annotate(rank=Window(Rank(), order_by=F("shown").desc()))
        list(ranked.select_related("player").order_by("-shown")[start : start + PAGE_SIZE])

    def any_page() -> None:
        get(f"/leaderboard/?page={rng.randint(1, options.players // PAGE_SIZE)}")

    def recounted() -> None:
        cache.clear()
        any_page()

    works: dict[str, Callable[[], object]] = {
        "Leaderboard, any page": any_page,
        "Leaderboard, any page, pool recounted each time": recounted,
        "Leaderboard, find me": lambda: get("/leaderboard/?page=me"),
        "Leaderboard, search": lambda: get(f"/leaderboard/?q=er{rng.randint(100, 999)}"),
        "Profile, any player": lambda: get(f"/players/player{rng.randrange(options.players)}/"),
        f"Profile, {Rating.objects.earliest('pk').games} games": lambda: get("/players/player0/"),
    }
    rows = [measure(name, work, options.repeats) for name, work in works.items()]
    rows.append(measure("Peer: one page's rows by window function", by_window, 10))
    for model in ("accounts/user", "games/table", "games/rating", "games/ratingchange"):
        rows.append(measure(f"/admin/{model}/", partial(get, f"/admin/{model}/", staff), 10))
    print_table(["Page", "Queries", "Median ms", "95th percentile ms"], rows)
    if options.against:
        same = [f"--{name}={vars(options)[name]}" for name in ("players", "changes", "repeats")]
        with checkout_of(options.against) as root:
            shutil.copy(__file__, root / "benchmarks")
            subprocess.run([sys.executable, "-m", "benchmarks.pages", *same], cwd=root, check=True)


if __name__ == "__main__":
    main()
