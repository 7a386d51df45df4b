"""How a server uses its SQLite file."""

import asyncio
import sqlite3
from functools import partial

import pytest
from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from channels.testing import HttpCommunicator
from django import db
from django.db import connection, transaction
from django.db.backends.signals import connection_created

from accounts.models import User
from matador_site import asgi, sqlite
from realtime.batching import Batcher
from realtime.chores import chores
from tests.server import manage

pytestmark = pytest.mark.usefixtures("transactional_db")


def sign_up(name):
    User.objects.create(username=name)


async def names():
    return {name async for name in User.objects.values_list("username", flat=True)}


def test_a_commit_waits_for_the_disk_and_starts_no_checkpoint(alone):
    """This asks a site with its own settings, because the tests' settings skip the wait."""
    script = """
from django.db import connection
for name in ("synchronous", "wal_autocheckpoint"):
    print(*connection.cursor().execute(f"PRAGMA {name}").fetchone())
"""
    assert manage("shell", "-v0", "-c", script, **alone).stdout.split() == ["2", "0"]


async def test_the_checkpoint_empties_the_log_while_nobody_can_write(monkeypatch):
    path, connect, refusals = sqlite.sqlite_file(), sqlite3.connect, []

    def in_the_file_itself():
        with sqlite.connect(path, mode="ro&immutable=1") as file:
            return file.execute("SELECT username FROM accounts_user").fetchall()

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            other = connect(path, timeout=0)
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append(str(error))
            other.close()

    def watched(*arguments, **options):
        made = connect(*arguments, **options)
        made.set_trace_callback(try_to_write)
        return made

    await sync_to_async(sign_up)("Ann")
    await sqlite.checkpoint()
    await sync_to_async(sign_up)("Ben")
    assert in_the_file_itself() == [("Ann",)]
    monkeypatch.setattr(sqlite3, "connect", watched)
    await sqlite.checkpoint()
    assert sorted(in_the_file_itself()) == [("Ann",), ("Ben",)]
    assert refusals == ["database is locked"]
    assert sqlite.checkpoint in [chore.work for chore in chores]


async def test_a_request_closes_its_connection_and_the_database_thread_keeps_its_own():
    def keep(connection, **kwargs):
        opened.append(connection)

    opened = []
    connection_created.connect(keep)
    page = HttpCommunicator(asgi.pages, "GET", "/rules/", headers=[(b"host", b"localhost")])
    assert (await page.get_response(timeout=10))["status"] == 200
    await page.wait()
    assert [each.connection for each in opened] == [None]

    await database_sync_to_async(User.objects.count)()
    assert await sync_to_async(lambda: connection.connection is not None)()


async def test_a_batch_is_one_commit_and_nothing_is_told_before_it():
    steps, batcher = [], Batcher()

    @transaction.atomic
    def work(name):
        sign_up(name)
        steps.append(name)
        transaction.on_commit(partial(steps.append, f"told of {name}"))
        if name == "Ben":
            raise ValueError(name)

    works = [partial(work, name) for name in ("Ann", "Ben", "Cat")]
    await asyncio.gather(*map(batcher.run, works), return_exceptions=True)
    assert steps == ["Ann", "Ben", "Cat", "told of Ann", "told of Cat"]
    assert await names() == {"Ann", "Cat"}


async def test_a_call_that_spoils_the_transaction_fails_alone():
    batcher, works = Batcher(), [partial(sign_up, name) for name in ("Ann", "Ann", "Cat")]
    outcomes = await asyncio.gather(*map(batcher.run, works), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), db.IntegrityError, type(None)]
    assert await names() == {"Ann", "Cat"}


async def test_a_batch_that_the_disk_undoes_fails_for_everyone():
    def fill_the_disk():
        # What SQLite may do by itself on SQLITE_FULL.
        connection.connection.rollback()
        raise db.OperationalError("database or disk is full")

    batcher = Batcher()
    works = [partial(sign_up, "Ann"), fill_the_disk, partial(sign_up, "Cat")]
    outcomes = await asyncio.gather(*map(batcher.run, works), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [db.OperationalError] * 3
    assert await names() == set()
