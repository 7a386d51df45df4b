from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from puzzles.models import Attempt, Puzzle
from puzzles.proofs import best_move
from tests.browser.player import PHONE, SECOND_TAP_SECONDS, box_of
from tests.puzzles.solving import blunder, fail, todays

pytestmark = pytest.mark.slow


def tap(page, move):
    choice = page.locator(f".choice[value='{move}']")
    is_only = page.locator(f".choice[data-tile='{choice.get_attribute('data-tile')}']").count() == 1
    page.locator(f"#tile-{choice.get_attribute('data-tile')}").tap()
    if not is_only:
        choice.tap()
    page.wait_for_timeout(1000 * SECOND_TAP_SECONDS)


def test_a_wrong_move_is_played_through_and_a_second_tab_gets_no_new_try(visit):
    puzzle = todays()
    player = visit(**PHONE)
    player.press("Solve it")
    page, other = player.page, player.context.new_page()
    other.goto(puzzle.get_absolute_url())

    page.route("**/move/", lambda route: route.abort(), times=1)
    tap(page, blunder(puzzle.game))
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("[data-status=playing]")).to_have_count(1)
    tap(page, blunder(puzzle.game))
    expect(page.locator("#summary")).to_contain_text("pips")
    player.press("Show the solution")
    expect(page.locator(".coach")).to_contain_text("The winning move is")
    expect(page.locator("#summary")).to_contain_text("You had the fewest pips", timeout=30_000)

    tap(other, best_move(puzzle.game))
    expect(other.locator(".toast")).to_contain_text("had your try")
    expect(other.locator("[data-status=failed]")).to_have_count(1)


def double_tap(page, control, once):
    """Tap a control twice in the same spot, the second time as soon as `once` has appeared."""
    box = box_of(control)
    page.clock.set_fixed_time(timezone.now())
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        once.wait_for()


def test_a_double_tap_plays_one_tile(visit):
    puzzle = todays()
    page, move = visit(None, puzzle, **PHONE).page, best_move(puzzle.game)
    choice = page.locator(f".choice[value='{move}']")
    control = page.locator(f"#tile-{choice.get_attribute('data-tile')}")
    if page.locator(f".choice[data-tile='{choice.get_attribute('data-tile')}']").count() > 1:
        control.tap()
        control = choice
    double_tap(page, control, once=page.get_by_text("Correct. Keep going"))
    moves = Attempt.objects.get().moves
    page.locator(".held.fits").first.tap()
    expect(page.locator(".held:is(.is-sent, [aria-pressed=true])")).to_have_count(0)
    page.wait_for_timeout(500)
    assert (Attempt.objects.get().moves, Attempt.objects.get().status) == (moves, "playing")


def test_a_double_tap_does_not_skip_the_solution(visit):
    puzzle = todays()
    page = visit(None, puzzle, **PHONE).page
    tap(page, blunder(puzzle.game))
    show = page.get_by_role("link", name="Show the solution")
    double_tap(page, show, once=page.get_by_role("link", name="Next puzzle"))
    page.wait_for_timeout(500)
    assert puzzle.code in page.url


def test_a_first_visit_to_the_daily_puzzle_gets_that_of_the_visitors_own_day(visit):
    ours, is_late = todays(), timezone.now().hour >= 11
    theirs = Puzzle.objects.get(pk=ours.pk)
    theirs.pk, theirs.code, theirs.day = None, "theirs", ours.day + timedelta(1 if is_late else -1)
    theirs.save()
    zone = "Pacific/Kiritimati" if is_late else "Etc/GMT+12"
    expect(visit(None, "/puzzles/daily/", timezone_id=zone).page).to_have_url("/puzzles/theirs/")


def test_quick_presses_and_the_arrow_keys_step_through_a_puzzle(visit, ann):
    fail(puzzle := todays(), ann)
    page, held = visit(ann, puzzle).page, []
    page.route("**/?at=*", lambda route: held.append(route), times=1)  # noqa: PLW0108
    page.get_by_role("button", name="Next move").click(click_count=3)
    page.keyboard.press("ArrowLeft")
    held[0].continue_()
    expect(page).to_have_url(f"{puzzle.get_absolute_url()}?at=2")
    expect(page.locator("#stepped i")).to_have_attribute("data-query", "at=2")
