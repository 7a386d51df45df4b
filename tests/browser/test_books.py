"""Traditional and Double-nine in a browser: the forms, drawing, and crowded tables on a phone."""

import pytest
from playwright.sync_api import expect

from games.models import Table
from games.rules import Book, End, Placement, TileSet, Train, Turn
from tests.browser.player import DESKTOP, PHONE, box_of
from tests.browser.test_screens import IN_VIEW, show
from tests.games.services.play.test_drawing_on import stuck
from tests.play import fresh, play_out, play_until, started, to_act

pytestmark = pytest.mark.slow
TILES = TileSet.DOUBLE_NINE.tiles


def show_train(page, table, *, laid, held):
    moves = [Placement(End.LEFT if n % 2 else End.RIGHT, *t) for n, t in enumerate(TILES[1:laid])]
    train = Train(TILES[0], tuple(moves[1::2]), tuple(moves[::2]), tile_set=TileSet.DOUBLE_NINE)
    show(page, table, train=train, hand=TILES[-held:], history=(Turn(1, moves[-1]),))


def smallest_side(element):
    box = box_of(element)
    return min(box["width"], box["height"])


def test_the_form_follows_the_book(visit, ann):
    player = visit(ann, "/tables/new/")
    page, eight = player.page, player.page.locator("[name=players][value='8']")
    expect(eight).to_be_hidden()
    page.get_by_text("Change single rules").click()
    page.get_by_label("Tiles per player").select_option("5")
    expect(page.get_by_label("Rated", exact=True)).to_be_disabled()
    page.locator("[name=book][value=double_nine]").check()
    expect(page.get_by_label("Tiles per player")).to_have_value("")
    expect(page.get_by_label("Winning score").locator(":checked")).to_contain_text("To 200")
    eight.check()
    player.press("Create the table")
    assert Table.objects.get().rules == Book.DOUBLE_NINE.rules(players=8)


def test_one_press_draws_until_a_tile_fits(visit, ann, ben):
    table = stuck(ann, ben)
    page = visit(to_act(table).player, table, **PHONE).page
    expect(page.locator(".prompt")).to_have_text("Nothing fits. Draw until a tile does.")
    page.get_by_role("button", name="Draw").dblclick()
    expect(page.locator(".held.fits")).to_have_count(1)
    expect(page.locator(".prompt")).to_have_text("Your turn")
    before, after = table.game.round, fresh(table).game.round
    assert len(before.boneyard) - len(after.boneyard) >= 3
    assert after.hands[after.turn][-1] in after.train.fitting


def test_a_phones_pad_shows_eight_totals_and_the_hand_being_counted(visit):
    player = visit(None, "/pad/", **PHONE)
    page, names = player.page, ["Ann", "Ben", "Cristina", "Dev", "Eve", "Francisco", "Gus", "Hal"]
    page.locator("[name=book][value=double_nine]").check()
    for number, name in enumerate(names, start=1):
        page.locator(f"[name=name{number}]").fill(name)
    page.locator("main .button-primary").click()
    page.get_by_label("Went out: Hal").check()
    for name, tile in zip(names[:7], reversed(TILES), strict=False):
        page.locator("[data-pips]").nth(TILES.index(tile)).click()
        expect(page.locator("#counting output")).to_have_text(f"{name}: {tile.pips}")
        assert page.evaluate(IN_VIEW, "#counting")
        player.press("Next")
    player.press("Score the round")
    expect(page.locator("tfoot td").last).to_have_text(str(sum(t.pips for t in TILES[-7:])))
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate(IN_VIEW, ".pad-sheet :is(th, td)")


@pytest.mark.parametrize("pace", [100])
@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_eight_seats_see_who_scored_without_scrolling(visit, ann, device):
    table = started(ann, *["casual"] * 7, book=Book.DOUBLE_NINE, target=250, seed=1)
    table = play_until(table, lambda table: table.game.round.ended)
    page = visit(ann, table, **device).page
    verdict, button = box_of(page.locator(".verdict")), box_of(page.locator("#continue"))
    assert verdict["y"] + verdict["height"] < button["y"]
    play_out(table)
    page.reload()
    expect(page.locator(".result")).to_be_visible()
    assert page.evaluate(IN_VIEW, ".result, .verdict")


class TestOnAPhone:
    @pytest.fixture
    def pace(self):
        return 100

    @pytest.mark.parametrize(
        ("seats", "laid", "held", "half"), [(2, 50, 3, 22), (2, 20, 30, 22), (8, 25, 18, 17)]
    )
    def test_all_is_in_view_with_targets_of_32_px(self, visit, ann, seats, laid, held, half):
        table = started(ann, *["casual"] * (seats - 1), book=Book.DOUBLE_NINE)
        page = visit(ann, table, **PHONE).page
        show_train(page, table, laid=laid, held=held)
        expect(page.locator("#board svg:visible > use, .last use:visible")).to_have_count(laid)
        assert smallest_side(page.locator("#board svg:visible > use").first) >= half
        assert min(map(smallest_side, page.locator(".held, #zoom:visible").all())) >= 32
        assert page.evaluate(IN_VIEW, "#board use, .need, .held, .prompt, .seat")

    def test_a_hand_that_scrolls_has_its_fitting_tiles_first(self, visit, ann):
        table = started(ann, "casual", book=Book.DOUBLE_NINE)
        page = visit(ann, table, **PHONE).page
        show_train(page, table, laid=8, held=46)
        expect(page.locator(".held")).to_have_count(46)
        assert page.locator(".fits").count() > 5
        assert page.evaluate(IN_VIEW, "#board use, .need, .fits, .prompt, .seat")
        page.locator(".held").last.scroll_into_view_if_needed()
        assert page.evaluate(IN_VIEW, "#board use, .held:last-child")

    def test_a_long_train_zooms_and_follows_the_last_tile(self, visit, ann):
        table = started(ann, "casual", book=Book.DOUBLE_NINE)
        page = visit(ann, table, **PHONE).page
        expect(page.locator("#zoom")).to_be_hidden()
        for length in (49, 50):
            show_train(page, table, laid=length, held=3)
            if length == 49:
                page.get_by_role("button", name="Zoom in on the train").click()
            assert smallest_side(page.locator(".last use:visible")) >= 32
            assert page.evaluate(IN_VIEW, ".last, .need, .held")
