import pytest
from playwright.sync_api import expect

from puzzles.proofs import best_move
from tests.browser.player import PHONE
from tests.puzzles.solving import blunder, todays

pytestmark = pytest.mark.slow


def tap(page, move):
    choice = page.locator(f".choice[value='{move}']")
    is_only = page.locator(f".choice[data-tile='{choice.get_attribute('data-tile')}']").count() == 1
    page.locator(f"#tile-{choice.get_attribute('data-tile')}").tap()
    if not is_only:
        choice.tap()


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
