"""The table's motions and sounds. They hold back nothing that a tap cannot bring at once."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.bots import greedy
from games.models import Table
from games.rules import Ending, Rules, SeatView
from tests.browser.player import PHONE, play
from tests.dead_train import about_to_die
from tests.games.rules.games import MATADORS
from tests.play import choosing, fresh, greedy_move, play_until, started

pytestmark = pytest.mark.slow

# Records the motions and the notes. With `isFrozen`, a motion lasts until something skips it.
WATCH = """
Object.assign(window, { moved: new Set(), props: [], notes: [], isFrozen: false });
const animate = Element.prototype.animate;
Element.prototype.animate = function (keyframes, options) {
  Object.keys(keyframes).forEach((name) => moved.add(name));
  if (this.parentElement.id === "stage") props.push(this.getAttribute("class"));
  const animation = animate.call(this, keyframes, options);
  if (isFrozen) animation.pause();
  return animation;
};
const wait = setTimeout;
window.setTimeout = (action, delay) => wait(action, isFrozen && delay > 460 ? 1e8 : delay);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  notes.push(Math.round(this.frequency.value));
  start.call(this, at);
};
"""
A_NOTE_OF = {"matador": 698, "out": 1047, "blocked": 147, "won": 523, "lost": 311}


@pytest.fixture
def pace():
    return 100


def watching(visit, user, table, **options):
    player = visit(user, "/about/", **PHONE, **options)
    player.context.add_init_script(WATCH)
    with player.page.expect_websocket(lambda socket: "/ws/t/" in socket.url) as opening:
        player.page.goto(table.get_absolute_url())
    opening.value.wait_for_event("framereceived")
    return player


def tap_move(player, table):
    move, version = greedy_move(table), player.state("version")
    choice = player.page.locator(f".choice[value='{move}']")
    player.page.locator(f"#tile-{choice.get_attribute('data-tile')}").tap()
    if player.page.locator(".is-offered").count():
        choice.tap()
    player.wait_past(version)


def one_tap_from_the_end(ann, *, ending, wins):
    """A one-round game, which Ann's next move ends in this way."""

    def after(table):
        return table.game.after(greedy(SeatView.to_act(table.game), Random(0)))

    for seed in range(200):
        table = started(ann, "casual", round_limit=1, clock=0, seed=seed)
        table = play_until(table, lambda table: after(table).round.ended)
        game = after(table)
        if choosing(ann)(table) and (game.round.ended, game.winner) == (ending, int(not wins)):
            return table
        table.delete()
    raise AssertionError


def come_to_rest(page):
    page.wait_for_function("() => !document.getAnimations().length && !result.hidden")


@pytest.mark.parametrize(
    ("ending", "wins", "props"),
    [
        (Ending.OUT, True, {"shout shout-out", "confetti"}),
        (Ending.BLOCKED, False, {"shout shout-blocked"}),
    ],
)
def test_each_ending_has_its_own_motion_and_sound_and_is_announced_once(
    visit, ann, ending, wins, props
):
    table = one_tap_from_the_end(ann, ending=ending, wins=wins)
    player, mood = watching(visit, ann, table), "won" if wins else "lost"
    page = player.page
    tap_move(player, table)
    come_to_rest(page)
    special = {"shout shout-out", "shout shout-blocked", "confetti", "gained"}
    assert special & set(page.evaluate("props")) == props | {"gained"}
    heard = {name for name, hertz in A_NOTE_OF.items() if hertz in page.evaluate("notes")}
    assert heard - {"matador"} == {ending, mood}
    assert set(page.evaluate("[...moved]")) <= {"transform", "opacity", "offset"}
    expect(page.locator("#stage > *")).to_have_count(0)
    [said] = page.locator("#announcer p").all_text_contents()
    assert said.count(page.locator(".result h2").text_content()) == 1


def test_a_tap_skips_the_count_and_presses_nothing_that_appears(visit, ann):
    table = one_tap_from_the_end(ann, ending=Ending.BLOCKED, wins=True)
    player = watching(visit, ann, table)
    page, counts = player.page, player.page.locator(".pip-count")
    page.evaluate("isFrozen = true")
    tap_move(player, table)
    expect(counts).to_have_text(["0"] * 2)
    expect(page.locator(".at-bottom .points strong")).to_have_text("0")
    expect(page.locator(".result")).to_be_hidden()

    place = page.evaluate("""() => {
      result.hidden = false;
      const { x, y } = review.getBoundingClientRect();
      result.hidden = true;
      return [x + 9, y + 9];
    }""")
    page.touchscreen.tap(*place)
    game = fresh(table).game
    assert [int(text.split()[0]) for text in counts.all_text_contents()] == [*game.results[0].pips]
    assert page.locator(".at-bottom .points strong").text_content() == str(game.scores[0])
    assert page.evaluate("document.getAnimations().length") == 0
    expect(page.locator("#result:not([inert]) .result")).to_be_visible()
    assert page.url.endswith(table.get_absolute_url())


def test_under_reduced_motion_the_result_is_there_at_once_with_its_sound(visit, ann):
    table = one_tap_from_the_end(ann, ending=Ending.BLOCKED, wins=False)
    player = watching(visit, ann, table, reduced_motion="reduce")
    tap_move(player, table)
    assert player.page.locator(".result").is_visible()
    assert player.page.evaluate("[moved.size, notes.includes(311)]") == [0, True]


def test_a_matador_travels_to_the_train_and_is_cheered(visit, ann):
    def plays_a_matador(table):
        is_hers = not table.game.round.ended and choosing(ann)(table)
        return is_hers and greedy(SeatView.of(table.game, 0), Random(0)).tile in MATADORS

    table = play_until(started(ann, "casual", target=250), plays_a_matador)
    player = watching(visit, ann, table)
    tap_move(player, table)
    player.page.wait_for_function(f"() => notes.includes({A_NOTE_OF['matador']})")
    props = player.page.evaluate("props")
    assert (props[0].startswith("tile"), "shout shout-matador" in props) == (True, True)


@pytest.mark.parametrize("pace", [0.05])
def test_a_move_is_taken_in_the_middle_of_any_motion(visit, ann):
    player = watching(visit, ann, started(ann, "casual", clock=0))
    player.page.evaluate("isFrozen = true")
    assert play([player], until=lambda: player.round_has_ended) > 2
    assert "tile" in " ".join(player.page.evaluate("props"))


@pytest.mark.parametrize(("clock", "pace"), [(30, 1), (0, 1)])
def test_a_deal_holds_back_no_tile_of_a_player_whose_clock_is_running(visit, ann, clock):
    def ann_leads_next(table):
        return table.game.round.ended and table.transcript.with_new_round().game.round.turn == 0

    table = play_until(started(ann, "casual", clock=clock, target=250), ann_leads_next)
    player = watching(visit, ann, table)
    player.page.evaluate("isFrozen = true")
    player.page.locator("#continue").tap()
    expect(player.page.locator("#stage .back")).to_have_count(7 if clock else 14)
    held_back = player.page.evaluate("hand.getAnimations({ subtree: true }).length")
    assert held_back == (0 if clock else 7)


def test_a_resignation_is_announced_without_the_last_move_again(visit, ann, ben):
    table = started(ann, ben)
    player, leaver = watching(visit, ann, table), visit(ben, table)
    leaver.page.get_by_text("Resign", exact=True).click()
    leaver.press("Yes, give up this game")
    expect(player.page.locator("#announcer p")).to_have_text(["You won!"])


@pytest.mark.parametrize("pace", [0.5])
def test_each_draw_on_a_dead_train_is_announced_once(visit, ann):
    transcript, move = about_to_die(Rules(), draws=12)
    table = started(ann, "casual", clock=0, last_secret=transcript.last_secret)
    Table.objects.update(moves=transcript.text, version=1000)
    page = watching(visit, ann, table).page
    page.evaluate("""() => {
      window.said = [];
      announcer.append = (line) => said.push(line.textContent);
    }""")
    page.locator(f".choice[value='{move}']").evaluate("one => one.form.requestSubmit(one)")
    expect(page.locator(".summary")).to_be_visible()
    draws = [line for line in page.evaluate("said") if "drew" in line]
    assert len(draws) == len(transcript.game.round.boneyard)
