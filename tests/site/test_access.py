"""Every route and admin action, tried by every kind of user.

Who may do what at a table is in tests/games/views/test_actions.py.
"""

from types import SimpleNamespace

import pytest
from django.contrib import admin
from django.db import transaction

from accounts.models import Site
from accounts.sanctions.standing import lodge_appeal
from clubs.texts import KINDS
from games.models import Message
from games.services.play.chat import say
from moderation.actions import ACTIONS
from moderation.models import Case, ModerationEntry, Report, Verb
from moderation.services.reports import report_player, report_text
from realtime.models import Job
from tests.clubs.night import a_match
from tests.markup import soup
from tests.play import beat, play_out, reviewed, started
from tests.routes import TABLE_ACTIONS, path_to, routes
from tests.staff import act

ROLES = ("visitor", "guest", "player", "moderator", "superuser")
ANYONE, SEATED, REGISTERED = ROLES, ROLES[1:], ROLES[2:]

# Who gets the page. Everyone else is sent to log in, or refused.
PAGES = {
    **dict.fromkeys(("home", "rules", "learn", "new_table", "leaderboard", "player"), ANYONE),
    **dict.fromkeys(
        ("table", "record", "manifest", "replay", "review", "retry", "deal", "check_record"), ANYONE
    ),
    **dict.fromkeys(("preferences", "puzzles", "puzzle", "puzzle_record", "own_mistakes"), ANYONE),
    **dict.fromkeys(("puzzle_leaderboard", "players", "challenge", "unsubscribe"), ANYONE),
    **dict.fromkeys(
        ("clubs", "club", "club_members", "event", "projector", "pad", "match_pad"), ANYONE
    ),
    **dict.fromkeys(("event_json", "event_csv", "event_calendar", "event_changes"), ANYONE),
    **dict.fromkeys(("about", "privacy", "event_xlsx", "push_renewal"), ANYONE),
    **dict.fromkeys(("lesson", "analysis", "upload", "upload_retry"), ANYONE),
    **dict.fromkeys(("people", "person", "club_events", "club_calendar", "season_csv"), ANYONE),
    **dict.fromkeys(("season_xlsx", "event_matches", "event_standings"), ANYONE),
    "report_text": SEATED,
    "new_club": REGISTERED,
    "inbox": SEATED,
    "notification_settings": REGISTERED,
    **dict.fromkeys(("report", "standing"), SEATED),
    **dict.fromkeys(("account_overview", "delete_account", "tokens"), REGISTERED),
}
FOR_DIRECTORS = ("edit_club", "new_event", "edit_event", "correct", "slips", "club_results")
FOR_DIRECTORS += ("edit_person", "seasons", "edit_season", "attendance", "swapping")
REDIRECTS = ("daily_puzzle", "next_puzzle", "next_turn")
# Who gets past the log-in page.
POSTS = {
    "practice": ANYONE,
    "language": ANYONE,
    "puzzle_move": ANYONE,
    "give_up": ANYONE,
    "stop_seeking": ANYONE,
    "read_notification": ANYONE,
    **dict.fromkeys(("join_club", "leave_club", "delete_club", "remove_member"), REGISTERED),
    **dict.fromkeys(("set_director", "replace_invitation", "enter", "withdraw"), REGISTERED),
    **dict.fromkeys(("roster", "set_entry", "pair", "undo", "result", "play_again"), REGISTERED),
    **dict.fromkeys(("timer", "new_link", "finish", "delete_event", "resume"), REGISTERED),
    **dict.fromkeys(("add_people", "merge_people", "link_account", "unlink_account"), REGISTERED),
    **dict.fromkeys(("repeat", "enter_top", "swap"), REGISTERED),
    "take_back": REGISTERED,
    "follow": SEATED,
    "unfollow": SEATED,
    "subscribe": REGISTERED,
    "stop_pushes": REGISTERED,
    "block": SEATED,
    "unblock": SEATED,
    "seek": REGISTERED,
    "play_instead": REGISTERED,
    "export": REGISTERED,
}


@pytest.fixture
def scene(ann, ben, cat, guest, moderator, superuser, client_of):
    finished = reviewed(play_out(started(ann, ben, pool="duel", round_limit=1)))
    annulled = beat(ann, ben)
    act(superuser, Verb.ANNUL, annulled, reason="Earlier")
    live = started(ann, ben)
    Job.objects.create(kind="table", subject=finished.code, failures=1)
    say(code=live.code, player_id=ann.pk, text="Rude")
    message = Message.objects.get()
    report_player(reporter=ben, subject=ann, table=live, message=message)
    report_text(reporter=ben, kind="event", text=KINDS["event"].find(a_match(ann).event.code, ben))
    act(superuser, Verb.WARN, ann, hours=0)
    sanction = ann.sanctions.get()
    lodge_appeal(sanction=sanction, text="Why?")
    targets = dict.fromkeys(ACTIONS, ann) | {
        Verb.LIFT: sanction,
        Verb.REMOVE_MESSAGE: message,
        Verb.REMOVE_TEXT: Report.objects.get(concern="text"),
        Verb.ABORT: live,
        Verb.ANNUL: finished,
        Verb.RESTORE: annulled,
        Verb.GRANT_APPEAL: sanction.appeal,
        Verb.REJECT_APPEAL: sanction.appeal,
        Verb.CLOSE_CASE: Case.objects.get(),
    }
    users = dict(zip(ROLES, (None, guest, cat, moderator, superuser), strict=True))
    return SimpleNamespace(
        live=live, finished=finished, targets=targets, client=lambda role: client_of(users[role])
    )


def test_the_tables_name_every_route():
    assert set(dict(routes())) == {
        *PAGES,
        *TABLE_ACTIONS,
        *POSTS,
        *REDIRECTS,
        *FOR_DIRECTORS,
        "health",
    }


@pytest.mark.parametrize("role", ROLES)
def test_routes(scene, role):
    reader = scene.client(role)
    for name, allowed in PAGES.items():
        query = {"step": 0} if name.endswith("retry") else {}
        status = reader.get(path_to(name, scene.finished), query).status_code
        assert status == (200 if role in allowed else 302), name
    for name in FOR_DIRECTORS:
        status = reader.get(path_to(name, scene.finished)).status_code
        assert status == (403 if role in REGISTERED else 302), name
    for name, allowed in POSTS.items():
        response = scene.client(role).post(path_to(name, scene.live))
        is_turned_away = response.get("Location", "").startswith("/accounts/")
        assert is_turned_away == (role not in allowed), name


def test_every_write_needs_post_and_a_token(scene):
    client = scene.client("superuser")
    client.handler.enforce_csrf_checks = True
    paths = [path_to(name, scene.live) for name in (*TABLE_ACTIONS, *POSTS)]
    for path in [*paths, "/admin/moderation/case/act/"]:
        assert client.post(path).status_code == 403, path
        opened = client.get(path, follow=True)
        assert (opened.status_code, path.startswith(opened.redirect_chain[0][0])) == (200, True)


@pytest.mark.parametrize("role", ROLES)
def test_admin_actions(scene, role):
    for verb, target in scene.targets.items():
        with transaction.atomic():
            fields = {
                "verb": verb,
                "target": target.pk,
                "reason": "R",
                "hours": 24,
                "name": "Annie",
            }
            scene.client(role).post("/admin/moderation/case/act/", fields)
            is_allowed = role == "superuser" or (role == "moderator" and verb != Verb.RESET_LINK)
            assert ModerationEntry.objects.filter(verb=verb, reason="R").exists() == is_allowed, (
                verb
            )
            transaction.set_rollback(True)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.slow
def test_admin_pages(scene, role):
    client = scene.client(role)
    assert client.get("/admin/accounts/site/", follow=True).text.count("invitation=") == (
        role == "superuser"
    )
    for model in admin.site._registry.keys() - {Site}:
        app, name = model._meta.app_label, model._meta.model_name
        base, first = f"/admin/{app}/{name}/", model.objects.first()
        is_ours = app in {"accounts", "games", "moderation", "realtime"}
        may_read = role == "superuser" or (role == "moderator" and is_ours)
        may_write = role == "superuser" and (name == "user" or app in {"auth", "account"})
        for path in [f"{base}?q=Ann", *(f"{base}{row.pk}/change/" for row in model.objects.all())]:
            response = client.get(path)
            assert (response.status_code == 200) == may_read, path
            assert scene.live.last_secret not in response.text
        assert (client.get(f"{base}add/").status_code == 200) == may_write, name
        if first is not None and not may_write:
            for page in ("change", "delete"):
                response = client.post(f"{base}{first.pk}/{page}/", {"post": "yes"})
                assert response.status_code == 403 or "/admin/login/" in response.url, name


@pytest.mark.parametrize(
    "path",
    [
        "games/table/?last_secret__startswith=a",
        "games/table/?moves__contains=draw",
        "games/message/?table__last_secret__gt=8",
        "accounts/user/?email__startswith=a",
    ],
)
def test_an_admin_list_cannot_be_filtered_by_a_secret(scene, path):
    assert scene.client("superuser").get(f"/admin/{path}").status_code == 400


@pytest.mark.slow
def test_the_offered_admin_filters_work(scene):
    client = scene.client("moderator")
    for model in (
        "accounts/user",
        "accounts/appeal",
        "games/table",
        "moderation/case",
        "games/ratingchange",
    ):
        page = soup(client.get(f"/admin/{model}/"))
        links = [link["href"] for link in page.select("#changelist-filter li a")]
        assert {client.get(f"/admin/{model}/{link}").status_code for link in links} == {200}


def test_a_refused_action_keeps_what_was_typed(scene, ann):
    fields = {"verb": "rename", "target": ann.pk, "reason": "A long story", "name": "Ben"}
    page = scene.client("moderator").post("/admin/moderation/case/act/", fields).text
    assert "That name is taken." in page
    assert "A long story" in page
