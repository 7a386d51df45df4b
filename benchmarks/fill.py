"""Fills a throwaway database for `crowds`. It uses only models, so any release can run it."""

import json
import os
import secrets
import sys
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
django.setup()

from django.apps import apps
from django.db import transaction

from accounts.models import User
from benchmarks.seat_players import session_of
from games.models import Author, Message, Review, Seek, Status, Table

MODELS: dict[str, Any] = {model.__name__: model for model in apps.get_models()}


def players(count: int) -> list[str]:
    return [session_of(User.objects.create_user(f"idle{number}")) for number in range(count)]


def seeks() -> None:
    idle = User.objects.filter(username__startswith="idle")
    Seek.objects.bulk_create(Seek(player=player, rating=1500) for player in idle)


def seekers_left() -> int:
    return Seek.objects.count()


def update_tables(fields: dict[str, object]) -> None:
    Table.objects.update(**fields)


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


def reviews(codes: list[str]) -> None:
    for table in Table.objects.filter(code__in=codes):
        Review.objects.create(table=table, rounds=table.moves.count("\n"))


def case(lines: int) -> tuple[str, str]:
    """A report on the middle line of a long chat: the case's page, and a superuser's session."""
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
