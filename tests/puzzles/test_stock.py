from datetime import UTC, date, datetime

import pytest
import time_machine
from asgiref.sync import sync_to_async

from puzzles import stock
from puzzles.models import Puzzle
from realtime.models import Job
from tests.puzzles.solving import fail, mined


@pytest.fixture
def searches(transactional_db, settings, monkeypatch):
    """A list to fill with what the next puzzle searches will return or raise."""
    settings.PUZZLE_STOCK, results = 1, []

    async def run(*arguments):
        if isinstance(result := results.pop(0), Exception):
            raise result
        return result

    monkeypatch.setattr(stock.reviewers, "run", run)
    return results


async def restock():
    await sync_to_async(stock.check_stock)()
    await stock.SEARCH_JOBS.run_next_job()


async def test_the_search_goes_on_until_every_difficulty_is_in_stock(searches):
    easy, middling, hard = ([mined()[0]._replace(rating=n)] * 4 for n in (1300, 1500, 1900))
    searches += [easy + hard, middling, hard]
    for _ in range(3):
        await restock()
    assert (await Puzzle.objects.acount(), searches) == (12, [hard])


async def test_a_failed_search_backs_off_and_shows_in_the_admin(searches, superuser, client_of):
    searches += [ValueError("6-6"), mined()]
    await restock()
    await restock()
    assert ((await Job.objects.aget()).failures, len(searches)) == (1, 1)
    page = await sync_to_async(lambda: client_of(superuser).get("/admin/realtime/job/").text)()
    assert "ValueError at" in page


def test_puzzles_get_harder_toward_the_weekend_and_each_day_keeps_its_own(db):
    stock.store([mined()[0]._replace(rating=rating) for rating in range(1300, 1900, 10)])
    for day in range(4, 11):
        with time_machine.travel(datetime(2027, 1, day, 11, tzinfo=UTC)):
            stock.fill_days()
            stock.fill_days()
    week = Puzzle.objects.filter(day__range=(date(2027, 1, 4), date(2027, 1, 10))).order_by("day")
    ratings = [puzzle.rating for puzzle in week]
    assert (len(ratings), sorted(set(ratings))) == (7, ratings)


def test_a_daily_puzzle_is_one_that_nobody_has_tried(puzzles, ann):
    for puzzle in puzzles[1:]:
        fail(puzzle, ann)
    stock.fill_days()
    assert list(Puzzle.objects.exclude(day=None)) == puzzles[:1]
