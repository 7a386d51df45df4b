"""Leaderboards, profiles and admin lists with 100,000 players and 1,000,000 rating changes.

A real server answers, on SQLite. Every player is in one pool, which is the hardest case. The
baseline is the usual way to rank in Django: a window function and an offset.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from random import Random

import django
import httpx

DIRECTORY = tempfile.TemporaryDirectory(prefix="matador-pages-")
os.environ |= {"MATADOR_DATA_DIR": DIRECTORY.name, "DATABASE_URL": "", "REDIS_URL": ""}
os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F, Model, Window
from django.db.models.functions import Rank
from django.test import Client
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from benchmarks.contenders import checkout_of
from benchmarks.report import percentile, print_table
from games.models import Rating, RatingChange, Seat, Status, Table
from games.policy import elo
from games.policy.ranking import MONTH, WEEK
from tests.server import Server, wait_for

PAGE_SIZE, IDLE_SECONDS = 50, 3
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
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return [name, *(f"{percentile(times, rank):.0f}" for rank in (50, 95, 100))]


def cookie_of(user: User) -> str:
    (client := Client()).force_login(user)
    return f"sessionid={client.cookies['sessionid'].value}"


def is_idle(server: Server) -> bool:
    used = server.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    return bool(server.cpu_seconds() - used < IDLE_SECONDS / 10)


def measure_pages(browser: httpx.Client, players: int, repeats: int) -> list[list[object]]:
    rng, staff = Random(2), cookie_of(User.objects.create_superuser("root"))
    names = [f"player{rng.randrange(players)}" for _ in range(20)]
    cookies = [cookie_of(User.objects.get(username=name)) for name in names]

    def get(path: str, cookie: str = "") -> None:
        browser.get(path, headers={"Cookie": cookie or rng.choice(cookies)}).raise_for_status()

    def by_window() -> None:
        start = rng.randrange(players)
        ranked = Rating.objects.filter(pool="duel", games__gte=5, player__is_active=True)
        ranked = ranked.annotate(rank=Window(Rank(), order_by=F("shown").desc()))
        list(ranked.select_related("player").order_by("-shown")[start : start + PAGE_SIZE])

    pages = players // PAGE_SIZE
    works: dict[str, Callable[[], object]] = {
        "Leaderboard, any page": lambda: get(f"/leaderboard/?page={rng.randint(1, pages)}"),
        "Leaderboard, find me": lambda: get("/leaderboard/?page=me"),
        "Leaderboard, search": lambda: get(f"/leaderboard/?q=er{rng.randint(100, 999)}"),
        "Profile, any player": lambda: get(f"/players/player{rng.randrange(players)}/"),
        f"Profile, {Rating.objects.earliest('pk').games} games": lambda: get("/players/player0/"),
    }
    rows = [measure(name, work, repeats) for name, work in works.items()]
    rows.append(measure("Peer: one page's rows by window function", by_window, 10))
    for model in ("accounts/user", "games/table", "games/rating", "games/ratingchange"):
        rows.append(measure(f"/admin/{model}/", partial(get, f"/admin/{model}/", staff), 10))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--changes", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=300)
    parser.add_argument("--against", metavar="COMMIT", help="Then measure this commit too.")
    options = parser.parse_args()
    call_command("migrate", verbosity=0)
    fill(options.players, options.changes, Random(1))
    # Closing checkpoints SQLite's write-ahead log, as a running server does regularly.
    connection.close()
    with (
        Server(MATADOR_DATA_DIR=DIRECTORY.name) as server,
        httpx.Client(base_url=server.url, trust_env=False) as browser,
    ):
        # A new server's first chores, such as its backup, would share the machine.
        wait_for(partial(is_idle, server), seconds=300)
        rows = measure_pages(browser, options.players, options.repeats)
    print_table(["Page", "Median ms", "95th percentile ms", "Slowest ms"], rows)
    if options.against:
        same = [f"--{name}={vars(options)[name]}" for name in ("players", "changes", "repeats")]
        with checkout_of(options.against) as root:
            shutil.copy(__file__, root / "benchmarks")
            subprocess.run([sys.executable, "-m", "benchmarks.pages", *same], cwd=root, check=True)


if __name__ == "__main__":
    main()
