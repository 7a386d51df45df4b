"""Fills a throwaway database for the benchmarks. `--against` runs it on older code too."""

import json
import os
import secrets
import sys
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from importlib import import_module
from pathlib import Path
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
django.setup()

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from benchmarks.seat_players import session_of
from games.models import Author, Message, Seek, Status, Table

MODELS: dict[str, Any] = {model.__name__: model for model in apps.get_models()}
NAMES = [
    f"{given} {first} {second}"
    for given in ("Ana", "Beatriz", "Carlos", "Dolores", "Eugenio", "Francisco", "Inés", "Julio")
    for first in ("Álvarez", "Castillo", "Fernández", "Gómez", "Ibarra", "Martín", "Núñez", "Ruiz")
    for second in ("Blanco", "Delgado", "Herrera", "Quintana")
]


def players(count: int) -> list[str]:
    return [session_of(User.objects.create_user(f"idle{number}")) for number in range(count)]


def a_name() -> str:
    return User.objects.earliest("pk").username


def seeks() -> None:
    idle = User.objects.filter(username__startswith="idle")
    Seek.objects.bulk_create(Seek(player=player, rating=1500) for player in idle)


def seekers_left() -> int:
    return Seek.objects.count()


def update_tables(fields: dict[str, object]) -> None:
    Table.objects.update(**fields)


def restart_clocks(seconds: int) -> None:
    """Give every game a new clock, which starts now."""
    for table in Table.objects.all():
        table.clock, table.idle_since = seconds, timezone.now()
        table.deadline = table.due_at = table.idle_since + timedelta(seconds=seconds)
        table.save()


def aborted_games() -> int:
    return Table.objects.filter(status=Status.ABORTED).count()


def copies_of_the_finished_game(count: int) -> list[str]:
    table, codes = Table.objects.get(status=Status.FINISHED), []
    seats = list(table.seats.all())
    for _ in range(count):
        table.pk, table.code = None, secrets.token_hex(len(table.code))[: len(table.code)]
        table.save()
        codes.append(table.code)
        for seat in seats:
            seat.pk, seat.table = None, table
            seat.save()
    return codes


def slow_games(count: int) -> None:
    """Turn the only game into `count` slow games, each due at a different time in a few days."""
    table = Table.objects.get()
    seats, now = list(table.seats.all()), timezone.now()
    table.clock, table.awaited = 259_200, table.game.round.turn
    for number in range(count):
        table.idle_since = now - timedelta(seconds=number)
        table.deadline = table.idle_since + timedelta(days=3)
        table.due_at = table.deadline - timedelta(hours=18)
        table.save()
        for seat in seats:
            seat.table = table
            seat.save()
            seat.pk = None
        table.pk, table.code = None, secrets.token_hex(6)


def home_queries(counts: list[int]) -> list[tuple[int, int]]:
    """For each count, the home page's queries for a player who has that many slow games."""
    from games.services.seating.challenges import challenge  # noqa: PLC0415
    from games.services.seating.dealing import sit  # noqa: PLC0415
    from games.services.seating.tables import TableOptions  # noqa: PLC0415

    found = []
    for count in counts:
        player, client = User.objects.create_user(f"with{count}"), Client(HTTP_HOST="localhost")
        for number in range(count):
            other = User.objects.create_user(f"other{count}x{number}")
            table = challenge(maker=other, opponent=player, options=TableOptions(clock=86_400))
            sit(code=table.code, player=player)
        client.force_login(player)
        client.get("/", secure=True)
        with CaptureQueriesContext(connection) as queries:
            client.get("/", secure=True)
        found.append((count, len(queries)))
    return found


def club(members: int) -> list[str]:
    """Create an open club. Return the sessions of its director, and then of its members."""
    people = [User.objects.create_user(f"member{number}") for number in range(1 + members)]
    made = MODELS["Club"].objects.create(
        name="Club", slug="club", is_open=True, written_by=people[0]
    )
    for person in people:
        made.members.create(player=person, is_director=person == people[0])
    return [session_of(person) for person in people]


def event(entries: int, stages: int, venue: str = "tiles") -> str:
    """Create a Swiss event in the club, with this many typed names. Return its code."""
    host = MODELS["Club"].objects.get()
    terms = {"rule_values": {}, "clock": 60 * (venue == "online"), "rated": False, "venue": venue}
    made = host.events.create(
        name="Friday night", written_by=host.written_by, format="swiss", stages=stages, **terms
    )
    if entries:
        _as_director(made.code, "roster", names="\n".join(NAMES[:entries]))
    return str(made.code)


def random_results(code: str) -> None:
    """Decide the last stage. One result is posted, so that the event sees that all are in."""
    stage = MODELS["Event"].objects.get(code=code).paired
    posted, *matches = MODELS["Match"].objects.filter(event__code=code, stage=stage)
    for match in matches:
        winner, points = secrets.randbelow(2), [0, 0]
        points[winner] = 1 + secrets.randbelow(120)
        # The commits that are measured store a result in different fields.
        if hasattr(match, "has_result"):
            match.has_result, match.winner, match.points = True, winner, points
        else:
            match.result = ("first", "second")[winner]
            match.first_points, match.second_points = points
        match.save()
    _as_director(code, "result", match=posted.pk, first=100, second=40)


def finished_events(count: int, entries: int, stages: int) -> list[str]:
    codes = [event(entries, stages) for _ in range(count)]
    for code in codes:
        for _ in range(stages):
            _as_director(code, "pair")
            random_results(code)
    return codes


@cache
def _director() -> Client:
    client = Client(HTTP_HOST="localhost")
    client.force_login(MODELS["Club"].objects.get().written_by)
    return client


def _as_director(code: str, action: str, **fields: object) -> None:
    answer = _director().post(f"/e/{code}/{action}/", fields)
    if answer.status_code != HTTPStatus.FOUND:
        raise RuntimeError(f"{action} was answered with {answer.status_code}.")


def club_queries() -> int:
    _director().get("/clubs/club/")
    with CaptureQueriesContext(connection) as queries:
        _director().get("/clubs/club/")
    return len(queries)


def follows_of_the_director() -> None:
    director = MODELS["Club"].objects.get().written_by
    for other in User.objects.exclude(pk=director.pk):
        director.follows.create(followed=other)


def reviews(codes: list[str]) -> None:
    # The commits that are measured keep this service in different places.
    places = ("study/services/reviews", "study/services", "games/services/analysis/reviews")
    place = next(
        place for place in places if Path(os.environ["PYTHONPATH"], f"{place}.py").exists()
    )
    services = import_module(place.replace("/", "."))
    for table in Table.objects.filter(code__in=codes):
        services.request_review(table=table)


def leads_against_a_bot(count: int) -> list[tuple[str, str]]:
    """Unrated games in which a person is to lead. Return each one's code and session."""
    play, found = import_module("tests.play"), []
    for seed in range(10 * count):
        table = play.started(User.objects.create_user(f"asker{seed}"), "casual", seed=seed)
        if table.game.round.turn == 0:
            found.append((table.code, session_of(table.host)))
        else:
            table.delete()
        if len(found) == count:
            break
    return found


def case(lines: int) -> tuple[str, str]:
    """Report the middle line of a long chat. Return the case's path and a superuser's session."""
    table = Table.objects.get()
    subject, reporter = User.objects.all()
    chat = Message.objects.bulk_create(
        Message(table=table, author=subject, text=f"Line {number}") for number in range(lines)
    )
    opened = MODELS["Case"].objects.create(subject=subject)
    opened.reports.create(
        reporter=reporter, concern="message", table=table, message=chat[lines // 2]
    )
    page = f"/admin/{opened._meta.app_label}/case/{opened.pk}/change/"
    return page, session_of(User.objects.create_superuser("root"))


def clocks_lost() -> int:
    return sum(
        table.transcript.authors(number).count(Author.STAND_IN)
        for table in Table.objects.all()
        for number in range(1, len(table.game.rounds) + 1)
    )


if __name__ == "__main__":
    name, *arguments = json.loads(sys.argv[1])
    with transaction.atomic():
        print(json.dumps(globals()[name](*arguments)))
