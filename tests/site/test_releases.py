"""Data from each released version upgrades intact, and the site runs without its optional apps."""

import html
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.clubs.night import figures_in
from tests.factories import PASSWORD
from tests.server import ROOT, Server, manage
from tests.site.remote import Remote

RELEASE = ROOT / "tests/data/release-1"
SECOND = ROOT / "tests/data/release-2"
THIRD = ROOT / "tests/data/release-3"
NIGHTS = ROOT / "tests/data/club-nights"


@pytest.fixture
def released(alone):
    """A function that loads a release's data, runs `more` SQL, and returns the site's variables."""

    def load(more="", release=RELEASE):
        alone["MATADOR_DATA_DIR"].mkdir()
        with closing(sqlite3.connect(alone["MATADOR_DATA_DIR"] / "matador.sqlite3")) as database:
            database.executescript((release / "site.sql").read_text() + more)
        return alone

    return load


def logged_in(remote, name):
    remote.post("/accounts/login/", login=name, password=PASSWORD)
    return remote


def assert_shown(server, shown):
    """`shown` has the phrases that each reader must find on each page."""
    for name, pages in shown.items():
        with Remote(server.url) as reader:
            logged_in(reader, name)
            for path, phrases in pages.items():
                page = reader.http.get(path).text
                assert [phrase for phrase in phrases if phrase not in page] == [], path


def assert_plays_on(remote, path):
    remote.path = path
    before = remote.look()
    assert (remote.move(), bool(before[2]), remote.look() == before) == ("playing", True, False)


def cut_to(old, new):
    """A JSON answer without the fields that have been added, at any depth, since `old`."""
    if isinstance(old, dict):
        return {name: cut_to(value, new[name]) for name, value in old.items()}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.slow
def test_the_first_releases_data_opens_whole(released):
    site, records = released(), json.loads((RELEASE / "records.json").read_text())
    with Server(**site) as server, Remote(server.url) as player, Remote(server.url) as other:
        logged_in(player, "Ann")
        for code, record in records.items():
            assert record.items() <= player.http.get(f"/t/{code}/record.json").json().items()
            assert player.http.get(f"/t/{code}/").is_success
        assert "Be kind" in player.http.get("/accounts/standing/").text
        assert "Table 7rqvdnvjwyd7." in logged_in(other, "Ben").http.get("/accounts/standing/").text
        reviewed = f"/t/{next(iter(records))}/"
        accuracy = re.search(r"Your accuracy: (<b>\d+%</b>)", player.http.get(reviewed).text)[1]
        assert f'Ann</td> <td data-label="Accuracy">{accuracy}' in " ".join(
            player.http.get(f"{reviewed}review/").text.split()
        )
        player.path = f"/t/{list(records)[-1]}/"
        assert player.play_out() == "finished"
    manage("check_ratings", **site)
    script = "print(*Table.objects.values_list('closing_secret', flat=True))"
    stored = manage("shell", "-v0", "-c", script, **site).stdout.split()
    ended = [record for record in records.values() if record["ended"] and record["rounds"]]
    assert set() < {record["rounds"][-1]["secret"] for record in ended} <= set(stored)


def test_the_second_releases_data_opens_whole(released):
    site, expected = released(release=SECOND), json.loads((SECOND / "expected.json").read_text())
    shown = {
        "Ann": {
            "/about/": ("Peña Siete", "Friday at eight", "We meet upstairs.", "host@example.org"),
            "/": ("Your turn", "José Muñoz"),
            "/clubs/los-viernes/": ("Every Friday.", "Real tiles", "Online league"),
            expected["pad"]: (">17<",),
            "/leaderboard/?pool=engines": ("Deep (bot)",),
            "/leaderboard/puzzles/": ("Ann",),
        },
        "José Muñoz": {next(iter(expected["answers"]))[:-11]: ('lang="es"', "¡Buena partida!")},
        "Dev": {"/accounts/standing/": ("Devi", "Be kind", "I was.")},
        "Mia": {"/admin/moderation/case/1/change/": ("Real tiles",)},
    }
    with Server(**site) as server:
        assert_shown(server, shown)
        with Remote(server.url) as ann:
            logged_in(ann, "Ann")
            for path, answer in expected["answers"].items():
                assert cut_to(answer, ann.http.get(path).json()) == answer, path
            assert_plays_on(ann, expected["slow"])
            me = ann.http.get(
                "/api/v1/me", headers={"Authorization": f"Bearer {expected['token']}"}
            )
            assert {"name": "Deep", "bot": True}.items() <= me.json().items()
        assert "Traceback" not in server.log
    manage("check_ratings", **site)


def test_the_third_releases_data_opens_whole(released):
    # An upload is kept for only 30 days.
    site = released("UPDATE study_upload SET created_at = datetime('now');", release=THIRD)
    expected = json.loads((THIRD / "expected.json").read_text())
    shown = {
        "Ann": {
            "/": ('value="grandmaster" aria-describedby="about-grandmaster" checked', "montera"),
            "/learn/": ("6 of 6",),
            "/players/Ann/": ("Grandmaster bot",),
            expected["review"]: (f">{expected['accuracy']}%<", 'id="graph"'),
            expected["upload"]: ("José Muñoz", 'id="graph"'),
            expected["challenge"]: ("Double-nine", "Accept"),
            "/clubs/los-viernes/seasons/": ("Winter",),
            "/clubs/los-viernes/events/": ("Swiss night", "Cup", "Drive"),
            "/clubs/los-viernes/people/": ("Pepe", "José Muñoz", "Gus"),
        },
        "Mia": {expected["case"]: ("averaged",)},
    }
    with Server(**site) as server:
        assert_shown(server, shown)
        with Remote(server.url) as ann:
            logged_in(ann, "Ann")
            for path, answer in expected["answers"].items():
                assert cut_to(answer, ann.http.get(path).json()) == answer, path
            for path, rows in expected["season"].items():
                assert figures_in(ann.http.get(path)) == {n: tuple(row) for n, row in rows.items()}
            for name in ("slow", "device"):
                assert_plays_on(ann, expected[name])
        assert "Traceback" not in server.log
    manage("check_ratings", **site)


@pytest.mark.slow
def test_stored_names_become_people_and_no_standing_changes(released):
    """The expected figures are from before people existed. Their names are in lower case."""
    site = released((NIGHTS / "nights.sql").read_text(), release=SECOND)
    expected = json.loads((NIGHTS / "expected.json").read_text())
    with Server(**site) as server, Remote(server.url) as reader:
        for code, rows in expected["standings"].items():
            shown = reader.http.get(f"/e/{code}/event.json").json()["standings"]
            assert [list((row | {"name": row["name"].lower()}).values()) for row in shown] == rows
        for year, rows in expected["seasons"].items():
            table = figures_in(reader.http.get(f"/clubs/los-viernes/season.csv?season={year}"))
            assert sorted([name.lower(), *figures] for name, figures in table.items()) == rows
        people = logged_in(reader, "Ann").http.get("/clubs/los-viernes/people/").text
        assert people.count("may be one person") == 1


@pytest.mark.slow
def test_a_round_robin_that_a_release_ended_early_can_be_resumed(released):
    more = """
        UPDATE clubs_event SET stages = 1, paired = 1 WHERE id = 12;
        DELETE FROM clubs_match WHERE event_id = 12 AND stage > 1;
    """
    site = released((NIGHTS / "nights.sql").read_text() + more, release=SECOND)
    with Server(**site) as server, Remote(server.url) as ann:
        assert "Resume the event" in logged_in(ann, "Ann").http.get("/e/pjuccts6hgrs/").text
        for action in ("resume", "pair"):
            ann.post(f"/e/pjuccts6hgrs/{action}/")
        assert len(ann.http.get("/e/pjuccts6hgrs/event.json").json()["stages"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("granted", ["by the group", "by hand"])
def test_a_moderator_of_the_first_release_is_still_one(released, granted):
    by_hand = """
        DELETE FROM accounts_user_groups;
        INSERT INTO accounts_user_user_permissions (user_id, permission_id)
        SELECT 5, permission_id FROM auth_group_permissions;
    """
    site = released(by_hand if granted == "by hand" else "")
    with Server(**site) as server, Remote(server.url) as mia:
        logged_in(mia, "Mia")
        assert "Case 1: Ann" in mia.http.get("/admin/").text
        case = mia.http.get("/admin/moderation/case/1/change/")
        assert "Привет &lt;b&gt;" in case.text
        mia.post("/admin/moderation/case/act/", verb="close_case", target=1, reason="Done with")
        log = mia.http.get("/admin/moderation/moderationentry/").text
        assert all(text in log for text in ("Done with", ">Case 1<", ">permanent<", "7rqvdnvjwyd7"))


@pytest.mark.slow
def test_two_old_names_that_now_count_as_one_both_keep_their_log_in_and_link(released):
    site = released("UPDATE accounts_user SET username = 'A-nn' WHERE username = 'Ben';")
    with Server(**site) as server:
        for name in ("Ann", "A-nn"):
            with Remote(server.url) as player:
                assert f'/">{name}</a>' in logged_in(player, name).http.get("/accounts/").text
                assert f"<title>{name} ·" in player.http.get(f"/players/{name.lower()}/").text


@pytest.mark.slow
def test_each_detail_that_the_first_release_worded_reads_as_it_did(released):
    details = ["Games: 3.", "Log in as Annie from now on.", "“Table x. “Hi””", ""]
    entries = {
        "mute": "until 2026-12-26 07:25 UTC",
        "lift": "Muted in chat",
        "close_case": "Case 7",
    }
    more = [
        "INSERT INTO accounts_sanction (measure, reason, detail, created_at, issued_by_id,"
        f" player_id) VALUES ('renamed', 'Old', '{detail}', '2026-01-01', 5, 1);"
        for detail in details
    ] + [
        "INSERT INTO games_moderationentry (verb, detail, reason, created_at, moderator_id)"
        f" VALUES ('{verb}', '{detail}', 'Old', '2026-01-01', 5);"
        for verb, detail in entries.items()
    ]
    site = released("".join(more))
    manage("migrate", **site)
    script = """
import json
from moderation.actions import ACTIONS
old = [model.objects.filter(reason="Old").order_by("pk") for model in (Sanction, ModerationEntry)]
print(json.dumps([s.detail for s in old[0]] + [str(ACTIONS[e.verb].describe(e.detail)) for e in old[1]]))
"""  # noqa: E501
    shown = json.loads(manage("shell", "-v0", "-c", script, **site).stdout)
    assert shown == [*details, *entries.values()]


@pytest.mark.slow
def test_work_that_a_release_had_queued_becomes_jobs(released):
    more = """
        INSERT INTO notifications_delivery (channel, mail, created_at, due_at, failures, error)
        VALUES ('mail', '{"to": ["a@example.org"]}', '2026-01-01', '2026-01-02', 3, 'Later');
        INSERT INTO games_fault (table_id, version, failures, error, failed_at)
        SELECT id, version, 2, 'Stuck', '2026-01-01' FROM games_table WHERE status = 'playing' LIMIT 1;
        DELETE FROM games_review;
        INSERT INTO games_review (table_id, rounds, rounds_done, rows, due_at, failures, error)
        SELECT id, 2, 1, '[]', NULL, 4, 'Gave up' FROM games_table WHERE status = 'finished' LIMIT 1;
        UPDATE clubs_event SET due_at = '2026-01-03', failures = 1, error = 'Unpaired' WHERE id = 1;
    """  # noqa: E501
    site = released(more, release=SECOND)
    manage("migrate", **site)
    script = """
for job in Job.objects.filter(failures__gt=0).order_by("kind"):
    print(job.kind, job.failures, job.error, bool(job.subject), bool(job.due_at), *job.data)
"""
    assert manage("shell", "-v0", "-c", script, **site).stdout.splitlines() == [
        "event 1 Unpaired True True",
        "mail 3 Later False True mail",
        "review 4 Gave up True False",
        "table 2 Stuck True True version",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("origin", "awaits"), [("challenge", True), ("quick_pair", False)])
def test_an_invitation_that_a_release_stored_still_awaits_its_answer(released, origin, awaits):
    more = f"""
        UPDATE games_seat SET confirmed = 0;
        UPDATE games_table SET status = 'waiting', winner = NULL, origin = '{origin}',
        host_id = (SELECT player_id FROM games_seat WHERE table_id = 1 AND number = 0) WHERE id = 1;
    """
    site = released(more)
    manage("migrate", **site)
    script = "print(*Seat.objects.filter(table=1).values_list('awaits_answer', flat=True))"
    assert manage("shell", "-v0", "-c", script, **site).stdout.split() == ["False", str(awaits)]


@pytest.mark.slow
def test_every_option_that_a_release_stored_in_a_column_is_kept(released):
    more = """
        UPDATE games_table SET players = 4, teams = 1, draw = 'until_playable', target = 150,
        free_draw = 1, crosswise = 1, round_limit = 5 WHERE id = 1;
    """
    site = released(more, release=SECOND)
    with closing(sqlite3.connect(site["MATADOR_DATA_DIR"] / "matador.sqlite3")) as database:
        columns = "players, teams, draw, target, free_draw, crosswise, round_limit"
        stored = database.execute(f"SELECT {columns} FROM games_table ORDER BY id").fetchall()
    manage("migrate", **site)
    script = f"""
import json, operator
read = operator.attrgetter(*"{columns}".split(", "))
print(json.dumps([read(table.rules) for table in Table.objects.order_by("pk")]))
"""
    kept = json.loads(manage("shell", "-v0", "-c", script, **site).stdout)
    assert (len(set(stored)) > 2, list(map(tuple, kept))) == (True, stored)


OPTIONAL_APPS = ("study", "puzzles", "clubs", "moderation", "api")


def copy_without(apps, copy):
    """A checkout that has neither these apps' code nor their templates."""
    core = ("accounts", "games", "matador_site", "notifications", "realtime")
    for name in {*core, *OPTIONAL_APPS, "locale", "static", "templates"} - set(apps):
        left_out = shutil.ignore_patterns(*apps) if name == "templates" else None
        shutil.copytree(ROOT / name, copy / name, ignore=left_out)
    shutil.copy(ROOT / "manage.py", copy)
    settings = copy / "matador_site/settings.py"
    settings.write_text(re.sub(f'(?m)^    "({"|".join(apps)})",\n', "", settings.read_text()))
    return copy


@pytest.mark.slow
@pytest.mark.parametrize("app", OPTIONAL_APPS)
def test_each_optional_app_can_be_taken_out_of_a_site_that_has_used_it(released, tmp_path, app):
    site, expected = released(release=SECOND), json.loads((SECOND / "expected.json").read_text())
    manage("migrate", **site)
    if app != "api":
        manage("migrate", app, "zero", **site)
    copy = copy_without([app], tmp_path / "copy")
    with Server(cwd=copy, **site) as server, Remote(server.url) as ann:
        logged_in(ann, "Ann").new_table(bots=1, round_limit=1)
        assert ann.play_out() == "finished"
        pages = ["/", "/rules/", "/accounts/", "/players/Ann/", ann.path, expected["slow"]]
        pages += ["/puzzles/"] * (app != "puzzles") + ["/clubs/"] * (app != "clubs")
        for path in pages:
            assert ann.http.get(path).is_success, path
            for link in set(re.findall(r'<a [^>]*href="(/[^"]*)"', ann.http.get(path).text)):
                assert ann.http.get(html.unescape(link)).status_code < 400, (path, link)
        ann.post("/accounts/delete/", password=PASSWORD)
        assert ann.http.get("/players/ann/").status_code == 404
        assert "Traceback" not in server.log


@pytest.mark.slow
@pytest.mark.parametrize("data", ["new", "released"])
def test_the_site_plays_without_the_apps_that_can_be_taken_out(alone, released, tmp_path, data):
    site = released() if data == "released" else alone
    copy = copy_without(OPTIONAL_APPS, tmp_path / "copy")
    with Server(cwd=copy, **site) as server, Remote(server.url) as one, Remote(server.url) as two:
        one.sign_up("Zoe").new_table(rated="on")
        two.sign_up("Yan").sit(one.path)
        one.post(f"{one.path}start/")
        one.post(f"{one.path}say/", text="Hello")
        for path in (one.path, "/players/Zoe/", "/", "/leaderboard/"):
            page = two.http.get(path)
            assert (page.status_code, "/report/" in page.text) == (200, False)
        two.post(f"{one.path}resign/")
        promote = "User.objects.filter(username='Zoe').update(is_staff=True, is_superuser=True)"
        manage("shell", "-c", promote, cwd=copy, **site)
        for path in ("", "games/table/1/change/", "accounts/user/1/change/"):
            assert one.http.get(f"/admin/{path}").is_success
        two.post("/accounts/delete/", password=PASSWORD)
        one.new_table(bots=1, target=25)
        assert one.play_out() == "finished"
        assert "Traceback" not in server.log
