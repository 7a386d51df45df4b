"""Setting tables up and playing at them, through the services."""

import json
from functools import cache
from random import Random

from django.utils import timezone

from games.bots import analyse, chances_through, greedy
from games.models import Status, Table
from games.models.rooms import LOBBY
from games.policy.timing import BOT_PAUSE
from games.rules import Book, SeatView
from games.selectors.chat import chat_for
from games.selectors.records import exported_record
from games.selectors.state import TableState
from games.services.play.attendance import note_looking
from games.services.play.forfeits import resign
from games.services.play.memory import remember
from games.services.play.turns import deal_round, play_move, uncover
from games.services.referee.acts import act_on
from games.services.seating.dealing import sit
from games.services.seating.hosting import start_game
from games.services.seating.one_device import create_device_table
from games.services.seating.tables import TableOptions
from notifications.services import unread
from realtime import stamps
from realtime.jobs import cancel_job
from study.models import Review
from study.selectors import REVIEW_JOB, UPLOAD_JOB
from study.services.grading import GradedRound, grades_of, next_round, store_round
from study.services.reviews import request_review, store_grades
from study.services.uploads import upload_record
from tests.factories import SeatFactory, TableFactory

DAY = 86_400


def fresh(table):
    return Table.objects.get(pk=table.pk)


def seated(*occupants, **options):
    """A waiting table. An occupant is a user, or a bot's level; the first is the host."""
    options.setdefault("players", max(len(occupants), 2))
    table = TableFactory(host=occupants[0], **options)
    for number, occupant in enumerate(occupants):
        who = {"bot": occupant} if isinstance(occupant, str) else {"player": occupant}
        SeatFactory(table=table, number=number, rating=1500 if table.pool else None, **who)
    stamps.mark_changed(LOBBY)
    return table


def look(table, *players):
    """Mark the players as looking at the table, so that their clocks may start."""
    for player in players:
        note_looking(table.code, player.pk)


def started(*occupants, **options):
    table = seated(*occupants, **options)
    look(table, *(seat.player for seat in table.people))
    start_game(code=table.code, player_id=table.host_id)
    return fresh(table)


def on_one_device(host, names=("Gran", "Tom"), **options):
    """A dealt game on one device. `bots` and `level` are as for a table, and the rest are rules."""
    bots, level = options.pop("bots", 0), options.pop("level", "casual")
    rules = options.pop("book", Book.STANDARD).rules(players=len(names) + bots, **options)
    table = create_device_table(host=host, names=names, options=TableOptions(rules, bots, level))
    sit(code=table.code, player=host)
    return fresh(table)


def to_act(table):
    return table.occupants[table.game.round.turn]


def greedy_move(table):
    return str(greedy(SeatView.to_act(table.game), Random(0)))


def step(table):
    """Make one move for whoever is to act, or deal the next round. Return the updated table."""
    table = fresh(table)
    if table.game.round.ended:
        deal_round(table)
    elif table.terms.is_one_device and TableState.of(table).awaits_a_person:
        uncover(code=table.code, player_id=table.host_id)
        move, version = greedy_move(table), fresh(table).version
        play_move(code=table.code, player_id=table.host_id, move=move, version=version)
    elif not to_act(table).player_id or to_act(table).bot:
        Table.objects.filter(pk=table.pk).update(idle_since=timezone.now() - 2 * BOT_PAUSE)
        act_on(code=table.code, clocks_ran_until=timezone.now())
    else:
        player_id, move = to_act(table).player_id, greedy_move(table)
        play_move(code=table.code, player_id=player_id, move=move, version=table.version)
    return fresh(table)


def play_until(table, condition):
    table = fresh(table)
    while not condition(table):
        assert table.status == Status.PLAYING, "The game ended first."
        table = _step_in_memory(table)
    return fresh(table)


def _step_in_memory(table):
    """Like `step`, but the services change `table` itself, as on a server, so no row is read."""
    if table.terms.is_one_device:
        return step(table)
    version = table.version
    if table.game.round.ended:
        deal_round(table)
    elif not to_act(table).player_id or to_act(table).bot:
        table.idle_since = timezone.now() - 2 * BOT_PAUSE
        Table.objects.filter(pk=table.pk).update(idle_since=table.idle_since)
        remember(table)
        act_on(code=table.code, clocks_ran_until=timezone.now())
    else:
        player_id, move = to_act(table).player_id, greedy_move(table)
        remember(table)
        play_move(code=table.code, player_id=player_id, move=move, version=version)
    # The services read their own copy of a table that they do not cache, as when a seat is away.
    return table if table.is_live and table.version > version else fresh(table)


def play_out(table):
    return play_until(table, lambda table: not table.is_live)


def choosing(player):
    """A condition for `play_until`: the game is waiting for this player to choose a move."""

    def condition(table):
        view = SeatView.of(table.game, table.seat_of(player.pk).number)
        return bool(view.legal_moves) and not view.plays_itself

    return condition


def one_move_from_the_end(table):
    round_ = table.game.round
    if round_.ended:
        return False
    move = greedy(SeatView.to_act(table.game), Random(0))
    return table.game.after(move).winner is not None


def beat(winner, loser, pool="duel"):
    """Make a finished game in the quickest way: the loser resigns at once."""
    table = started(winner, loser, pool=pool)
    resign(code=table.code, player_id=loser.pk)
    return fresh(table)


def said(table, reader=None):
    return [str(line) for line in chat_for(fresh(table), reader and reader.pk).lines]


def told(player):
    """The player's unread notifications, oldest first."""
    return [str(notification) for notification in unread(player).reverse()]


# Many tests review the same seeded games, and the analysis depends on the view alone.
analysed = cache(analyse)


def graded_round(review):
    round_ = next_round(review)
    grades = grades_of(round_, list(map(analysed, round_.decisions)))
    return GradedRound(grades, chances_through(round_.games))


def reviewed(table):
    request_review(table=table)
    while not (review := Review.objects.get(table=table)).is_done:
        store_grades(review, graded_round(review))
    cancel_job(REVIEW_JOB, table.code)
    return fresh(table)


def uploaded(table):
    """A table's record, uploaded by a visitor and graded."""
    upload = upload_record(data=json.dumps(exported_record(table)).encode(), player=None)
    while not upload.is_done:
        store_round(upload, graded_round(upload))
        upload.refresh_from_db()
    cancel_job(UPLOAD_JOB, upload.code)
    return upload


def settled(*players, **options):
    """A game in which everyone has made a move, and the first player is to choose the next."""
    return play_until(
        started(*players, **options),
        lambda table: choosing(players[0])(table) and all(seat.has_moved for seat in table.people),
    )
