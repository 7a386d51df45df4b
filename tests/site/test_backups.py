"""Backups, restoring, and the databases that `serve` refuses."""

import os
import resource
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.management import CommandError

from matador_site.backups import taking
from matador_site.backups.restoring import restore
from tests.server import ROOT, Server, free_port, manage, wait_for
from tests.site.remote import Remote

ADD_A_ROW = "INSERT INTO auth_group (name) VALUES ('{}')"


def run(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def add_a_player(database):
    """Insert a user row, with 1 in every column, so that the site is not empty."""
    columns = [row[1] for row in run(database, "PRAGMA table_info(accounts_user)")]
    run(database, f"INSERT INTO accounts_user VALUES ({', '.join('1' for _ in columns)})")


def label(database):
    """Check a database's integrity, and return its newest group's name, which labels the copy."""
    assert run(database, "PRAGMA integrity_check") == [("ok",)]
    return run(database, "SELECT name FROM auth_group ORDER BY id DESC")[0][0]


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


def refusal(*command, **site):
    result = manage(*command, check=False, **site)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


@contextmanager
def little_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def damage(database):
    """Corrupt an index, in a way that only an integrity check finds."""
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("""
            CREATE INDEX spoiled ON django_migrations (name) WHERE id > 1;
            PRAGMA writable_schema=ON;
            UPDATE sqlite_master SET sql = replace(sql, 'id > 1', 'id > 0') WHERE name = 'spoiled';
        """)


@pytest.fixture
def backup(database, tmp_path):
    """A backup labelled "then", of a site that is labelled "now"."""
    run(database, ADD_A_ROW.format("then"))
    taking.back_up(database, tmp_path / "copy.sqlite3")
    run(database, ADD_A_ROW.format("now"))
    return tmp_path / "copy.sqlite3"


@pytest.fixture
def folder(database, settings, monkeypatch):
    """Make this process treat `database` as its site, and return the site's `backups/` folder."""
    settings.DATA_DIR = database.parent
    add_a_player(database)
    monkeypatch.setattr(taking, "sqlite_file", lambda: database)
    return database.parent / "backups"


@pytest.mark.slow
def test_a_backup_of_a_running_site_can_be_restored(alone, database, tmp_path):
    backup = tmp_path / "copy.sqlite3"
    with Server(**alone) as server, Remote(server.url) as player:
        player.new_table(bots=1, target=50)
        player.move()
        backed_up = player.wait_for_turn()
        taken = manage("backup", backup, **alone)
        assert (taken.stdout, taken.stderr) == (f"{backup}\n", f"Backed up {database}.\n")
        assert "File exists" in refusal("backup", backup, **alone)
        assert "already running" in refusal("restore", backup, **alone)
        player.move()
        server.kill()
        assert f"Restored {database}." in manage("restore", backup, **alone).stdout
        server.start()
        assert player.wait_for_turn() == backed_up
    assert backup.stat().st_mode & 0o077 == 0
    assert not list(database.parent.glob("backups/upgrade-*"))


@pytest.mark.slow
def test_one_backup_file_keeps_a_guest_in_their_game_on_a_new_machine(alone, database, tmp_path):
    site, port = alone | {"MATADOR_DATA_DIR": tmp_path / "new"}, free_port()
    (database.parent / "push_key").write_text("the push key")
    with Remote(f"http://127.0.0.1:{port}") as guest:
        with Server(port=port, **alone):
            guest.new_table(bots=1)
            before = guest.wait_for_turn()
            manage("backup", tmp_path / "copy.sqlite3", **alone)
        manage("restore", tmp_path / "copy.sqlite3", **site)
        with Server(port=port, **site):
            assert guest.wait_for_turn() == before
    assert (tmp_path / "new/push_key").read_text() == "the push key"
    assert (tmp_path / "new/secret_key").stat().st_mode & 0o077 == 0
    assert not run(tmp_path / "new/matador.sqlite3", "PRAGMA table_info(backup_keys)")


def test_a_backup_with_no_keys_restores_and_leaves_the_keys_alone(database, folder, tmp_path):
    (key := database.parent / "secret_key").write_text("this machine’s")
    old = shutil.copy(database, tmp_path / "old.sqlite3")
    assert (restore(database, old).had_keys, key.read_text()) == (False, "this machine’s")


async def test_a_days_backup_is_never_of_an_empty_site_or_a_replaced_one(database, folder, backup):
    await taking.back_up_daily()
    restore(database, backup)
    await taking.back_up_daily()
    assert [label(folder / name) for name in listing(folder)] == ["then", "now"]
    shutil.rmtree(folder)
    run(database, "DELETE FROM accounts_user")
    await taking.back_up_daily()
    assert not folder.exists()


def test_a_database_with_an_app_that_this_release_lacks_is_refused(alone, database):
    run(database, "INSERT INTO django_migrations VALUES (NULL, 'videos', '0001', '2030-01-01')")
    assert "has the app videos" in refusal("serve", "--port", free_port(), **alone)


def test_check_ratings_fails_on_an_empty_database(alone, database):
    assert "no players" in refusal("check_ratings", **alone)


def test_a_folder_that_is_missing_does_not_become_a_file(alone, database, tmp_path):
    assert "There is no folder" in refusal("backup", f"{tmp_path}/missing/", **alone)
    assert not (tmp_path / "missing").exists()


async def test_there_is_one_backup_a_day_and_seven_are_kept(database, folder, clock):
    assert taking.newest_backup_time() is None
    for day in range(9):
        clock.advance(days=1)
        for time_of_day in ("first", "later"):
            run(database, ADD_A_ROW.format(f"{day} {time_of_day}"))
            await taking.back_up_daily()
        (folder / ".daily-20200101.sqlite3.draft").touch()
    clock.advance(days=1)
    await taking.back_up_daily()
    kept = [label(folder / name) for name in listing(folder)]
    assert kept == [*(f"{day} first" for day in range(3, 9)), "8 later"]


def test_the_newest_backup_may_be_one_taken_by_hand(database, folder):
    taking.back_up_before_upgrade(database, migrations=1)
    os.utime(folder / "upgrade-from-1.sqlite3", (0, 100))
    assert taking.newest_backup_time() == datetime.fromtimestamp(100, UTC)
    taking.back_up(database, by_hand := database.parent / "backup-1.sqlite3")
    os.utime(by_hand, (0, 200))
    assert taking.newest_backup_time() == datetime.fromtimestamp(200, UTC)


async def test_a_backup_that_fails_its_check_is_not_kept_and_removes_none(database, folder, clock):
    for _ in range(taking.KEPT["daily"]):
        await taking.back_up_daily()
        clock.advance(days=1)
    before = listing(folder)
    damage(database)
    with pytest.raises(CommandError, match="it is damaged"):
        await taking.back_up_daily()
    assert listing(folder) == before


async def test_the_daily_backup_does_not_fill_the_disk(database, folder, monkeypatch):
    nearly_full = shutil.disk_usage(database)._replace(free=database.stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    with pytest.raises(CommandError, match="too little room"):
        await taking.back_up_daily()
    assert taking.newest_backup_time() is None


def test_an_upgrade_that_keeps_failing_halfway_keeps_the_backup_from_before_it(database, folder):
    for migrations in (10, 20, 30, *[32] * 5):
        taking.back_up_before_upgrade(database, migrations=migrations)
    assert listing(folder) == [f"upgrade-from-{number}.sqlite3" for number in (20, 30, 32)]


@pytest.mark.slow
def test_serve_backs_up_before_it_migrates_and_otherwise_does_not_migrate(alone):
    data, applied = alone["MATADOR_DATA_DIR"], "SELECT count(*) FROM django_migrations"
    data.mkdir()
    with closing(sqlite3.connect(database := data / "matador.sqlite3")) as connection:
        connection.executescript((ROOT / "tests/data/release-1/site.sql").read_text())
    released = run(database, applied)
    (data / "backups").touch()
    assert "Cannot write" in refusal("serve", "--port", free_port(), **alone)
    assert run(database, applied) == released
    (data / "backups").unlink()
    with Server(**alone):
        (backup,) = data.glob("backups/upgrade-*.sqlite3")
        assert run(backup, applied) == released < run(database, applied)


def test_a_database_newer_than_the_code_is_refused(alone, database):
    run(database, "INSERT INTO django_migrations VALUES (NULL, 'games', '9999_next', '2030-01-01')")
    assert "A newer Matador has migrated" in refusal("serve", "--port", free_port(), **alone)


@pytest.mark.slow
def test_an_empty_database_is_refused_where_there_has_been_a_site(alone, database):
    manage("createsuperuser", "--noinput", "--username", "Sue", "--email", "", **alone)
    with Server(**alone):
        wait_for(lambda: list(database.parent.glob("backups/daily-*.sqlite3")))
    shutil.rmtree(database.parent / "backups")
    database.write_bytes(b"")
    assert f"{database} is empty" in refusal("serve", "--port", free_port(), **alone)


def test_createsuperuser_names_the_database_that_has_no_site(alone):
    said = refusal("createsuperuser", "--noinput", "--username", "Sue", **alone)
    assert f"There is no site in {alone['MATADOR_DATA_DIR']}/matador.sqlite3" in said


def test_a_restore_with_too_little_disk_leaves_the_site_as_it_was(database, backup):
    with pytest.raises(CommandError, match="Cannot restore"), little_disk():
        restore(database, backup)
    assert (label(database), listing(database.parent)) == ("now", [database.name])


@pytest.mark.parametrize(
    "spoil",
    [
        damage,
        os.remove,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("Not a database. " * 100),
        lambda path: os.truncate(path, path.stat().st_size // 2),
    ],
)
def test_a_bad_backup_is_not_restored(database, backup, spoil):
    spoil(backup)
    with pytest.raises(CommandError, match="Cannot restore"):
        restore(database, backup)
    assert (label(database), listing(database.parent)) == ("now", [database.name])


def test_a_database_that_another_program_has_open_is_not_replaced(database, backup, monkeypatch):
    monkeypatch.setattr("matador_site.sqlite.BUSY_SECONDS", 0)
    with closing(sqlite3.connect(database)) as other:
        other.execute("SELECT * FROM auth_group").fetchall()
        with pytest.raises(CommandError, match="locked"):
            restore(database, backup)
    assert label(database) == "now"


@pytest.mark.parametrize("left", [None, b"", b"Not a database. " * 100])
def test_a_database_that_is_lost_or_ruined_can_be_restored(database, backup, left):
    database.unlink() if left is None else database.write_bytes(left)
    kept = restore(database, backup).kept
    assert (label(database), kept and kept.read_bytes()) == ("then", left)


def test_a_restore_killed_at_any_line_leaves_the_old_site_or_the_new(database, backup, tmp_path):
    """Before each line, the files are copied as a kill would leave them."""
    with closing(sqlite3.connect(database, isolation_level=None)) as server:
        server.execute(ADD_A_ROW.format("only in the log"))
        killed = shutil.copytree(database.parent, tmp_path / "killed") / database.name
    moments = []

    def copy_the_files(frame, event, argument):
        if Path(frame.f_code.co_filename).parent != Path(taking.__file__).parent:
            return None
        moments.append(shutil.copytree(killed.parent, tmp_path / f"{len(moments)}") / killed.name)
        return copy_the_files

    tracer = sys.gettrace()
    sys.settrace(copy_the_files)
    try:
        kept = restore(killed, backup).kept
    finally:
        sys.settrace(tracer)
    assert {label(moment) for moment in moments} == {"only in the log", "then"}
    assert label(kept) == "only in the log"
    for moment in moments:
        restore(moment, backup)
        assert label(moment) == "then"
