import pytest
from django.db import OperationalError

from accounts.refusals import RefusedError
from games.models import Rating, RatingChange, Status, Table
from games.rules import DRAW, Book, SeatView, parse_move
from games.services.play import ending
from games.services.play.turns import leave_summary, play_move
from tests.dead_train import about_to_die
from tests.play import (
    choosing,
    fresh,
    greedy_move,
    one_move_from_the_end,
    play_out,
    play_until,
    started,
    step,
    to_act,
)


def move_at(table, move, **changes):
    arguments = {"player_id": to_act(table).player_id, "version": table.version} | changes
    play_move(code=table.code, move=move, **arguments)


def test_a_move_sent_twice_is_played_once(ann, ben):
    table = started(ann, ben)
    move_at(table, greedy_move(table))
    with pytest.raises(RefusedError, match="already moved on"):
        move_at(table, greedy_move(table))
    assert len(fresh(table).game.round.history) == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [("draw", "opens with any tile"), ("10-9", "is not a move"), ("", "is not a move")],
)
def test_a_bad_move_changes_nothing_and_says_why(ann, ben, move, reason):
    table = started(ann, ben)
    with pytest.raises(RefusedError, match=reason):
        move_at(table, move)
    assert (fresh(table).version, fresh(table).moves) == (table.version, table.moves)


def test_only_the_seat_to_act_may_move(ann, ben, cat):
    table = started(ann, ben)
    other = table.occupants[1 - table.game.round.turn]
    with pytest.raises(RefusedError, match="not your turn"):
        move_at(table, greedy_move(table), player_id=other.player_id)
    for outsider in (cat.pk, None):
        with pytest.raises(RefusedError, match="no seat"):
            move_at(table, greedy_move(table), player_id=outsider)


def test_a_rated_game_writes_its_result_and_ratings(ann, ben):
    table = play_out(started(ann, ben, pool="duel"))
    winner = table.occupants[table.winner]
    assert (table.status, winner.won, winner.score >= 100) == (Status.FINISHED, True, True)
    assert Rating.objects.get(player=winner.player).value == 1520
    assert sorted(RatingChange.objects.values_list("delta", flat=True)) == [-20, 20]


def test_an_unrated_game_moves_no_rating(ann, guest):
    assert play_out(started(ann, guest, target=25)).status == Status.FINISHED
    assert not Rating.objects.exists()


def test_a_result_is_not_kept_without_its_ratings(ann, ben, monkeypatch):
    def fail(**arguments):
        raise OperationalError

    table = play_until(started(ann, ben, pool="duel"), one_move_from_the_end)
    monkeypatch.setattr(ending, "rate_game", fail)
    with pytest.raises(OperationalError):
        step(table)
    assert (fresh(table).status, fresh(table).moves) == (Status.PLAYING, table.moves)


def must_draw(table):
    return table.game.round.legal_moves == (DRAW,) and not table.game.round.train.is_dead


def test_a_forced_draw_plays_itself_after_a_beat(clock, ann, ben):
    table = play_until(started(ann, ben), must_draw)
    assert clock.run(table, seconds=0.5).version == table.version
    assert clock.run(table, seconds=0.5).moves.endswith("draw*\n")


def test_under_free_draw_a_forced_draw_waits_for_its_player(clock, ann, ben):
    table = play_until(started(ann, ben, free_draw=True), must_draw)
    assert clock.run(table, minutes=5).version == table.version


@pytest.mark.parametrize("draw", ["one", "until_playable"])
@pytest.mark.parametrize("seed", range(4))
def test_forced_draws_and_passes_never_leave_a_table_where_nobody_can_act(
    clock, ann, ben, cat, draw, seed
):
    table = started(ann, ben, cat, draw=draw, seed=seed, target=50)
    while (table := clock.run(table, minutes=2)).is_live:
        view = SeatView.to_act(table.game)
        assert view.legal_moves
        assert not view.plays_itself
        step(table)
    assert table.status == Status.FINISHED


def test_the_summary_stays_for_ten_seconds(clock, ann, ben):
    table = play_until(started(ann, ben), lambda table: table.game.round.ended)
    leave_summary(code=table.code, player_id=ann.pk)
    assert len(clock.run(table, seconds=9.9).game.rounds) == 1
    assert len(clock.run(table, seconds=0.2).game.rounds) == 2


def test_the_summary_goes_once_every_person_continues(clock, ann, ben):
    table = play_until(started(ann, ben, "casual"), lambda table: table.game.round.ended)
    for player in (ann, ben):
        leave_summary(code=table.code, player_id=player.pk)
    assert len(clock.run(table, seconds=0).game.rounds) == 2


def test_alone_against_bots_the_summary_waits(clock, ann):
    table = play_until(started(ann, "casual"), lambda table: table.game.round.ended)
    assert len(clock.run(table, hours=5).game.rounds) == 1


def test_a_bot_takes_its_turn_by_itself(clock, ann):
    table = step(play_until(started(ann, "casual"), choosing(ann)))
    assert clock.run(table, seconds=1).game.round.history[-1].seat == 1


@pytest.mark.parametrize(("book", "draws"), [(Book.STANDARD, 12), (Book.DOUBLE_NINE, 20)])
def test_the_pauses_before_all_the_draws_on_a_dead_train_are_short(ann, clock, book, draws):
    transcript, move = about_to_die(book.rules(), draws=draws)
    table = started(ann, "casual", book=book, last_secret=transcript.last_secret)
    version = table.version + 1
    Table.objects.update(moves=transcript.text, version=version)
    play_move(code=table.code, player_id=ann.pk, move=str(move), version=version)
    assert not clock.run(table, seconds=0.75).game.round.ended
    assert clock.run(table, seconds=0.25).game.round.ended


@pytest.mark.parametrize(
    ("pace", "options", "is_joined"),
    [
        (0, {}, True),
        (1, {}, False),
        (0, {"clock": 86_400}, False),
        (0, {"free_draw": True}, False),
    ],
)
def test_a_forced_move_joins_the_commit_before_it_only_if_nobody_waits_to_see_it(
    settings, ann, ben, pace, options, is_joined
):
    def forces_a_draw(table):
        if table.game.round.ended or not choosing(to_act(table).player)(table):
            return False
        after = table.game.after(parse_move(greedy_move(table))).round
        return not after.ended and after.legal_moves == (DRAW,)

    table = play_until(started(ann, ben, **options), forces_a_draw)
    settings.MATADOR_PACE = pace
    mover = to_act(table).player_id
    play_move(code=table.code, player_id=mover, move=greedy_move(table), version=table.version)
    added = fresh(table).moves.split()[len(table.moves.split()) :]
    assert fresh(table).version == table.version + 1
    assert added[1:2] == (["draw*"] if is_joined else [])
