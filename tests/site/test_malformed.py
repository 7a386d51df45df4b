"""Malformed values, sent to every route by someone who is allowed to use it."""

import re
from urllib.parse import quote

import pytest
from django.core.cache import cache
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from moderation.models import Verb
from tests.malformed import JUNK, NASTY
from tests.play import fresh, play_out, reviewed, seated, started
from tests.routes import path_to, routes

pytestmark = pytest.mark.slow

TABLE_FIELDS = "players teams bots level clock target draw free_draw crosswise rated public"
FIELDS = {
    "new_table": f"{TABLE_FIELDS} round_limit",
    "practice": "round_limit level draw",
    "seek": "length",
    "challenge": f"{TABLE_FIELDS} round_limit",
    "players": "q",
    "inbox": "page",
    "subscribe": "endpoint p256dh auth",
    "keep_seat": "player",
    "new_club": "name description open",
    "new_event": "name format venue stages starts_at teams players round_limit clock seeds final",
    "edit_event": "name starts_at zone stages repeats_weekly",
    "edit_person": "name head_start is_retired",
    "merge_people": "other",
    "link_account": "name",
    "add_people": "names step ticked who",
    "seasons": "name first_day last_day best_nights",
    "attendance": "came seen",
    "swap": "one other seen",
    "enter_top": "top",
    "club": "invitation season pool page",
    "roster": "names step ticked who",
    "result": "match first second third absent undoes listed",
    "club_calendar": "key",
    "projector": "key seen",
    "pad": "name1 name2 target round_limit",
    "preferences": "next",
    "puzzle": "at",
    "puzzles": "page",
    "puzzle_move": "move step",
    "leaderboard": "pool page q",
    "player": "pool page won against",
    "report": "table message note",
    "lesson": "step move",
    "own_mistakes": "lesson page",
    "analysis": "book players teams tiles first moves at edit record file",
    "replay": "at seat line",
    "retry": "step move",
    "check_record": "record file",
    "standing": "sanction text",
    "delete_account": "password",
    "move": "move version",
    "say": "text preset",
    "sit": "salt",
    **dict.fromkeys(("add_bot", "clear_seat", "move_seat_up"), "seat level version"),
    "read_notification": "notification",
    "/accounts/email/": "email action_add action_send action_remove",
    "/accounts/signup/": "username password1 password2 email next",
    "/accounts/login/": "login password next",
    "/accounts/password/change/": "oldpassword password1 password2",
    "/admin/login/": "username password next",
    "/admin/moderation/case/act/": "verb target reason hours name next at_fault",
}


@pytest.mark.parametrize("route", FIELDS)
def test_no_value_causes_a_server_error_or_changes_a_game(ann, ben, superuser, client_of, route):
    live = table = started(ann, ben)
    if route in {"replay", "retry"}:
        table = reviewed(play_out(started(ann, ben, target=25)))
    elif "seat" in FIELDS[route] or route in {"sit", "keep_seat"}:
        table = seated(ann, players=3)
    ann.sanctions.create(measure="warning", reason="Be kind", issued_by=ben)
    user = None if route.endswith(("signup/", "login/")) else superuser if "admin" in route else ann
    path = route if "/" in route else path_to(route, table)
    values = st.fixed_dictionaries({}, optional=dict.fromkeys(FIELDS[route].split(), JUNK))
    if route.endswith("act/"):
        aimed = {"verb": st.sampled_from(Verb.values), "target": st.just(ben.pk) | JUNK}
        values = st.fixed_dictionaries(
            aimed | {"reason": JUNK, "name": JUNK, "next": JUNK, "hours": st.just(1)}
        )
        # No moderator may act on their own game, so no lucky value can change it.
        live = seated(superuser)

    @settings(max_examples=60)
    @given(values, st.booleans())
    def send(fields, is_htmx):
        cache.clear()
        with transaction.atomic():
            client, headers = client_of(user), {"HX-Request": "true"} if is_htmx else {}
            for method in (client.get, client.post):
                assert method(path, fields, headers=headers).status_code < 500
            assert fresh(live).version == live.version
            transaction.set_rollback(True)

    send()


def test_no_address_causes_a_server_error(ann, ben, superuser, client_of):
    client = client_of(superuser)
    patterns = [pattern for _, pattern in routes() if "<" in pattern]
    patterns += ["/admin/moderation/case/<id>/change/", "/admin/moderation/case/player/<id>/"]
    for pattern in patterns:
        for junk in NASTY:
            path = re.sub("<.*>", quote(junk, safe=""), pattern)
            assert max(client.get(path).status_code, client.post(path).status_code) < 500
