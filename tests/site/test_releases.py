"""What a released version stored opens whole, and an app that is taken out is not missed."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.factories import PASSWORD
from tests.server import ROOT, Server, manage
from tests.site.remote import Remote

RELEASE = ROOT / "tests/data/release-1"
SECOND = ROOT / "tests/data/release-2"


@pytest.fixture
def released(alone):
    """The variables of a site that has a release's data, and some SQL run on that."""

    def load(more="", release=RELEASE):
        alone["MATADOR_DATA_DIR"].mkdir()
        with closing(sqlite3.connect(alone["MATADOR_DATA_DIR"] / "matador.sqlite3")) as database:
            database.executescript((release / "site.sql").read_text() + more)
        return alone

    return load


def logged_in(remote, name):
    remote.post("/accounts/login/", login=name, password=PASSWORD)
    return remote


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
        assert f"Ann</td> <td>{accuracy}" in " ".join(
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
        for name, pages in shown.items():
            with Remote(server.url) as reader:
                logged_in(reader, name)
                for path, phrases in pages.items():
                    page = reader.http.get(path).text
                    assert [phrase for phrase in phrases if phrase not in page] == [], path
        with Remote(server.url) as ann:
            logged_in(ann, "Ann").path = expected["slow"]
            for path, answer in expected["answers"].items():
                assert answer.items() <= ann.http.get(path).json().items(), path
            before = ann.look()
            assert (ann.move(), bool(before[2]), ann.look() == before) == ("playing", True, False)
            me = ann.http.get(
                "/api/v1/me", headers={"Authorization": f"Bearer {expected['token']}"}
            )
            assert {"name": "Deep", "bot": True}.items() <= me.json().items()
        assert "Traceback" not in server.log
    manage("check_ratings", **site)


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
        case = mia.http.get("/admin/games/case/1/change/", follow_redirects=True)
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
@pytest.mark.parametrize("data", ["new", "released"])
def test_the_site_plays_without_the_apps_that_can_be_taken_out(alone, released, tmp_path, data):
    site, copy = released() if data == "released" else alone, tmp_path / "copy"
    for name in [
        "accounts",
        "games",
        "locale",
        "matador_site",
        "notifications",
        "realtime",
        "static",
        "templates",
    ]:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("moderation"))
    shutil.copy(ROOT / "manage.py", copy)
    settings = copy / "matador_site/settings.py"
    settings.write_text(
        settings.read_text().replace(
            '    "puzzles",\n    "clubs",\n    "moderation",\n    "api",\n', ""
        )
    )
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
