"""The page that checks a game record, and compares it with the game stored on this site."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from games.models import Outcome, Table
from games.rules import read_record
from games.rules.record_reader import MAX_RECORD_BYTES
from games.selectors.records import exported_record
from games.services.play.ending import end_game
from games.services.play.forfeits import resign
from games.services.seating.hosting import start_game
from tests.games.rules.altered import (
    DEALT,
    DUEL,
    FALSE_TEXTS,
    LEFT,
    TRUE_TEXTS,
    cut,
    stating,
    without_result,
)
from tests.markup import soup
from tests.play import beat, fresh, play_out, play_until, seated, started, step


@pytest.fixture
def check(db, client):
    def post(record):
        if isinstance(record, bytes):
            fields = {"file": SimpleUploadedFile("game.json", record)}
        else:
            fields = {"record": record if isinstance(record, str) else json.dumps(record)}
        return soup(client.post("/check/", fields))

    return post


@pytest.fixture
def command(tmp_path, capsys):
    def run(record):
        (tmp_path / "game.json").write_text(json.dumps(record))
        try:
            call_command("check_record", str(tmp_path / "game.json"))
        except SystemExit:
            return "Refused: " + capsys.readouterr().err
        return capsys.readouterr().out

    return run


@pytest.fixture
def downloads(ann, ben):
    """One game's record before the deal, after its first round, and at its end."""
    table = seated(ann, ben, target=50, seed=1)
    waiting = exported_record(table)
    start_game(code=table.code, player_id=ann.pk)
    table = step(play_until(table, lambda table: table.game.round.ended))
    return waiting, exported_record(table), exported_record(play_out(table))


def said(page, section):
    return page.select_one(section).get_text(" ", strip=True)


def ticks(page):
    return len(page.select(".is-sound:not([hidden])"))


@pytest.mark.parametrize("name", TRUE_TEXTS | FALSE_TEXTS)
def test_the_page_fails_every_altered_record_and_no_true_one(check, name):
    page = check((TRUE_TEXTS | FALSE_TEXTS)[name])
    assert ("Failed" in said(page, "#server-check")) == (name in FALSE_TEXTS)
    assert name in TRUE_TEXTS or ticks(page) == 0


def test_the_score_and_winner_that_were_worked_out_are_stated(check, command):
    for record in (DUEL, stating(DUEL, scores=[32, 0], winner=0)):
        assert "Ann: 0 · Ben: 32 On these moves, Ben won." in said(check(record), "#server-check")
    assert "unfinished. The record says that Ann won by a" in said(check(LEFT), "#server-check")
    assert "unfinished. It gives the game to side 0 by a forfeit" in command(LEFT)


def test_no_rounds_is_no_tick(check, command):
    assert ticks(check(DEALT)) == 0
    assert "nothing to check" in command(DEALT)


def test_a_whole_download_matches_the_game_here(check, command, downloads):
    assert ticks(check(downloads[-1])) == 2
    assert "the whole of game" in command(downloads[-1])


def test_an_early_download_is_called_only_the_start(check, command, downloads):
    waiting, early, whole = downloads
    for record in (waiting, early, without_result(cut(whole, 1))):
        page = check(record)
        assert "only the start" in said(page, "#site-check")
        assert not page.select("#site-check .is-sound, #site-check .is-false")
        assert "only the start" in command(record)


def with_code(record, code):
    kept = {key: value for key, value in record.items() if key != "code"}
    return kept if code is None else kept | {"code": code}


@pytest.mark.parametrize("code", [None, "", "nosuchtable2"])
def test_a_game_is_found_by_its_commitment_whatever_became_of_its_code(
    check, command, downloads, code
):
    _, early, whole = (with_code(record, code) for record in downloads)
    assert (ticks(check(whole)), "the whole of game" in command(whole)) == (2, True)
    won = whole["result"]["winner"]
    flipped = {"winner": 1 - won, "forfeited": [won]}
    for record in (
        stating(whole, **flipped),
        stating(whole, **flipped) | {"commitment": whole["commitment"].upper()},
        stating(early, status="finished", outcome="forfeit", **flipped),
    ):
        page = check(record)
        assert ("Failed" in said(page, "#site-check"), ticks(page)) == (True, 0)
        assert command(record).startswith("Refused")


def test_a_live_games_commitment_finds_nothing(check, command, ann, ben):
    record = with_code(exported_record(started(ann, ben)), None)
    assert (check(record).select("#site-check"), "Not compared" in command(record)) == ([], True)


def test_a_consistent_forgery_is_caught_by_the_game_here(check, command, downloads):
    _, early, whole = downloads
    won = whole["result"]["winner"]
    forfeit = {"status": "finished", "outcome": "forfeit"}
    for record in (
        stating(early, **forfeit, winner=1 - won, forfeited=[won]),
        stating(early, status="aborted", outcome="moderated"),
        stating(whole, winner=1 - won, forfeited=[won]),
        early | {"rules": {"target": 200}},
        DUEL | {"code": whole["code"].upper()},
    ):
        page = check(record)
        assert "Failed" in said(page, "#site-check")
        assert ticks(page) == 0
        assert command(record).startswith("Refused")


def test_other_names_or_a_later_annulment_are_pointed_out_and_not_failed(check, ann, ben):
    record = exported_record(beat(ann, ben))
    swapped = said(check(record | {"names": ["Ben", "Ann"]}), "#site-check")
    assert "names are not the ones" in swapped
    assert "Ann won" in swapped
    assert "the game still counts" in said(check(stating(record, annulled=True)), "#site-check")
    Table.objects.update(annulled_at=timezone.now())
    annulled = said(check(record), "#site-check")
    assert "has cancelled the result" in annulled
    assert "Failed" not in swapped + annulled


def test_a_live_games_code_is_answered_like_one_that_does_not_exist(check, command, ann, ben):
    live, unknown = DUEL | {"code": started(ann, ben).code}, DUEL
    assert check(live).select(".card[id$=-check]") == check(unknown).select(".card[id$=-check]")
    assert command(live) == command(unknown)


def test_the_command_needs_no_site(command, monkeypatch):
    def fail(**_):
        raise OperationalError

    monkeypatch.setattr(Table.objects, "exclude", fail)
    assert "side 1 wins. Not compared" in command(DUEL)


@pytest.mark.parametrize("outcome", sorted(set(Outcome) - {Outcome.TARGET, Outcome.FORFEIT}))
def test_every_way_to_abort_gives_a_true_record(check, ann, ben, outcome):
    table = seated(ann, ben, players=3)
    end_game(table=table, outcome=outcome)
    page = check(exported_record(fresh(table)))
    assert "Failed" not in said(page, "#server-check") + said(page, "#site-check")
    assert ticks(page) == 0


@pytest.mark.parametrize("ending", ["played out", "resigned"])
def test_an_ended_games_record_does_not_walk_the_chain(ann, ben, ending):
    table = started(ann, ben)
    if ending == "resigned":
        resign(code=table.code, player_id=ann.pk)
    table = fresh(play_out(table))
    walked = table.transcript.record(game_is_over=True).as_mapping()
    assert walked["commitment"] == table.commitment
    Table.objects.update(last_secret="not a secret")
    assert walked.items() <= exported_record(fresh(table)).items()


@pytest.mark.parametrize("leavers", [(0,), (1,), (2,), (0, 2), (1, 2)])
@pytest.mark.parametrize("teams", [False, True])
def test_a_game_with_leavers_gives_a_true_record_throughout(ann, ben, cat, teams, leavers):
    people = (ann, ben, cat)
    table = started(*people, "casual", teams=teams, target=25)
    for seat in leavers:
        if fresh(table).is_live:
            resign(code=table.code, player_id=people[seat].pk)

    def is_over(table):
        read_record(json.dumps(exported_record(table)).encode()).replay()
        return not table.is_live

    play_until(table, is_over)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"GIF89a\x01\0\x01\0", "not text"),
        (b"x" * (MAX_RECORD_BYTES + 1), "too large"),
        (" ", "empty"),
    ],
    ids=["png", "gif", "large", "empty"],
)
def test_what_cannot_be_a_record_is_refused_and_kept_out_of_the_text_box(check, data, reason):
    page = check(data)
    assert reason in said(page, ".errorlist:not([hidden])")
    assert (page.textarea.text, page.select("#server-check")) == ("", [])
