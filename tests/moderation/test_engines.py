"""Play at the engine's level, over many rated games, opens a report."""

import pytest
from django.utils import timezone

from games.models import Outcome
from moderation.models import Concern, Report
from moderation.patterns import ENGINE_LIMITS
from moderation.services.integrity import watch_for_engines
from tests.factories import SeatFactory, TableFactory
from tests.play import play_out, reviewed, started

DUEL = ENGINE_LIMITS[2, False]


def graded(player, accuracy, games, **options):
    """Finished games in which a player had this accuracy. Each is looked at as it is graded."""
    ended = {"status": "finished", "winner": 0, "outcome": Outcome.TARGET, "pool": "duel"}
    for _ in range(games):
        table = TableFactory(ended_at=timezone.now(), **ended | options)
        SeatFactory(table=table, player=player, accuracy=accuracy)
        watch_for_engines(table)


def test_a_run_at_the_engines_level_opens_one_report_with_its_figures(ann, moderator, client_of):
    graded(ann, 98, DUEL.games - 1)
    assert not Report.objects.exists()
    graded(ann, 98, 5)
    report = Report.objects.get(concern=Concern.ENGINE, reporter=None, case__subject=ann)
    page = client_of(moderator).get(report.case.admin_url).text
    assert f"averaged 98.0% over {DUEL.games} rated games" in page
    assert f"averages {DUEL.club}%. In a trial, {DUEL.false_alarms} of" in page


@pytest.mark.parametrize(
    ("accuracy", "options"),
    [(DUEL.limit - 1, {}), (100, {"pool": ""}), (100, {"outcome": Outcome.FORFEIT})],
    ids=["below the limit", "unrated", "cut short"],
)
def test_other_games_open_none(ann, accuracy, options):
    graded(ann, accuracy, DUEL.games, **options)
    graded(ann, accuracy, 1)
    assert not Report.objects.exists()


def test_a_bot_account_may_play_like_an_engine(ann):
    ann.is_bot = True
    ann.save()
    graded(ann, 100, DUEL.games)
    assert not Report.objects.exists()


def test_the_end_of_a_review_is_what_looks_at_the_run(ann, ben):
    graded(ann, 100, DUEL.games - 1)
    table = play_out(started(ann, ben, pool="duel", round_limit=1))
    assert not Report.objects.exists()
    reviewed(table)
    assert Report.objects.get().table == table
