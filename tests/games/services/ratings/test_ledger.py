"""The Solo pool, the ledger, and results that look arranged."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Conduct, Rating, RatingChange, Status
from games.selectors.ratings import ledger_faults
from games.services.play.forfeits import resign
from games.services.ratings.trends import refresh_trends
from games.services.seating.dealing import sit
from games.services.seating.hosting import clear_seat
from games.services.seating.rematch import rematch_table
from games.services.seating.tables import TableOptions, create_table
from moderation.models import Case, Concern, Report
from tests.factories import UserFactory
from tests.play import beat, choosing, fresh, play_out, play_until, started, step

SOLO = TableOptions(bots=1, clock=0, rated=True)


def solo(player):
    table = create_table(host=player, options=SOLO)
    sit(code=table.code, player=player)
    return fresh(table)


def rating(player, pool="duel"):
    return Rating.objects.get(player=player, pool=pool)


def test_a_solo_game_moves_only_the_player_against_a_bot_of_1300(ann):
    table = play_out(solo(ann))
    expected = 1509.61 if table.occupants[0].won else 1469.61
    assert rating(ann, "solo").value == pytest.approx(expected, abs=0.01)
    assert (table.occupants[1].rating, Rating.objects.count()) == (1300, 1)


def test_a_player_has_one_solo_game_at_a_time(ann):
    first = solo(ann)
    assert create_table(host=ann, options=SOLO) == first
    resign(code=first.code, player_id=ann.pk)
    second = solo(ann)
    assert rematch_table(code=first.code, player_id=ann.pk) == second != first


def test_a_solo_game_left_for_a_day_after_a_move_is_lost_without_a_strike(ann, clock):
    table = step(play_until(solo(ann), choosing(ann)))
    assert clock.run(table, hours=23, minutes=59).is_live
    assert clock.run(table, minutes=2).winner == 1
    assert rating(ann, "solo").shown == 1470
    assert not Conduct.objects.exists()


def test_a_solo_game_with_no_move_expires_unrated(ann, clock):
    assert clock.run(solo(ann), days=8).status == Status.ABORTED
    assert not Rating.objects.exists()


def test_a_pairs_fourth_forfeit_in_a_day_pays_nothing_and_opens_a_report(ann, ben, clock):
    for _ in range(3):
        beat(ann, ben)
    before = rating(ann).value, rating(ben).value
    assert not Case.objects.exists()
    beat(ann, ben)
    assert rating(ann).value == before[0]
    assert rating(ben).value < before[1]
    assert Report.objects.get(case__subject=ann, reporter=None).concern == Concern.FORFEITS
    clock.advance(hours=25)
    beat(ann, ben)
    assert rating(ann).value > before[0]
    assert list(ledger_faults()) == []


@pytest.mark.slow
def test_friends_who_play_whole_games_all_evening_are_left_alone(ann, ben):
    for seed in range(6):
        play_out(started(ann, ben, pool="duel", seed=seed))
    assert not Case.objects.exists()
    assert not RatingChange.objects.filter(delta=0).exists()


def test_low_scores_in_quick_matches_open_no_report(ann):
    # The same deal and play each time, in which the second seat scores little.
    for _ in range(5):
        table = play_out(started(ann, UserFactory(), pool="duel", round_limit=3, seed=0))
    assert (table.winner, table.game.scores[1] < 25) == (0, True)
    assert not Report.objects.exists()


@pytest.mark.parametrize(("age", "reports"), [(0, 1), (30, 0)])
def test_a_run_of_lopsided_wins_over_new_accounts_opens_a_report(ann, age, reports):
    for _ in range(5):
        assert not Report.objects.exists()
        beat(ann, UserFactory(date_joined=timezone.now() - timedelta(days=age)))
    assert Report.objects.filter(case__subject=ann, concern=Concern.LOPSIDED).count() == reports


def test_a_partner_who_keeps_leaving_lost_team_games_is_reported(ann, ben, cat, dev):
    for _ in range(3):
        table = started(ann, ben, cat, dev, teams=True, pool="teams")
        resign(code=table.code, player_id=ann.pk)
        resign(code=table.code, player_id=cat.pk)
    assert set(User.objects.filter(cases__reports__concern=Concern.WALKOUTS)) == {ann, cat}


def test_recent_change_drops_games_as_they_grow_old(ann, ben, clock):
    beat(ann, ben)
    for days, expected in [(6, (20, 20)), (2, (0, 20)), (23, (0, 0))]:
        clock.advance(days=days)
        refresh_trends()
        assert (rating(ann).week_change, rating(ann).month_change) == expected
    assert rating(ann).trend_due_at is None


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Rating.objects.update(value=F("value") + 0.01),
        lambda: Rating.objects.update(shown=1600),
        lambda: Rating.objects.update(wins=1),
        lambda: Rating.objects.update(uncounted=0),
        lambda: RatingChange.objects.all().delete() and Rating.objects.all().delete(),
    ],
    ids=["value", "shown", "wins", "uncounted", "never rated"],
)
def test_check_ratings_fails_on_any_difference_from_the_ledger(ann, ben, capsys, tamper):
    beat(ann, ben)
    call_command("check_ratings")
    tamper()
    with pytest.raises(SystemExit, match="1"):
        call_command("check_ratings")
    assert "Ben" in capsys.readouterr().err


def test_the_bot_of_a_solo_game_cannot_be_swapped_for_a_person(ann):
    with pytest.raises(RefusedError):
        clear_seat(code=create_table(host=ann, options=SOLO).code, player_id=ann.pk, number=1)
