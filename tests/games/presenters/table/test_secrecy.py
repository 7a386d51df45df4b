"""What a viewer is sent must not depend on tiles that they cannot see."""

import re
from random import Random
from types import SimpleNamespace

import pytest
from django.db.models import Model

from games.presenters.table.page import TablePage
from games.presenters.table.viewer import Viewer
from games.rules import Book, Rules
from games.selectors.facts import SeatFacts, TableFacts
from games.selectors.state import TableState
from tests.games.rules.games import BOOK_RULES, RULE_SETS, SEATINGS, label, positions, reshuffled
from tests.play import seated, started

WATCHER = 99
NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Flo", "Gus", "Hal")


def facts_for(rules, names=NAMES, leaver=None):
    seats = tuple(
        SeatFacts(number, names[number], player_id=number + 1, forfeited=number == leaver)
        for number in range(rules.players)
    )
    blank = TableFacts(*[None] * len(TableFacts._fields))
    return blank._replace(
        code="x", version=1, status="playing", origin="hosted", clock=0, rules=rules, seats=seats
    )


def html(facts, game, player_id):
    """Render every region for a player from the table's full state, as pages and sockets do."""
    state = TableState(
        facts, SimpleNamespace(text="\n", game=game, stand_in_moves=lambda _: frozenset())
    )
    return TablePage.of(state, Viewer(player_id, True, "en", ""), 0, frozenset()).regions()


@pytest.mark.parametrize("rules", RULE_SETS[::3] + BOOK_RULES, ids=label)
def test_reshuffling_unseen_tiles_changes_nobodys_page(rules):
    rng, facts = Random(0), facts_for(rules)
    viewers = [(facts, seat + 1, seat) for seat in range(rules.players)]
    viewers += [(facts, None, None), (facts, WATCHER, None), (facts_for(rules, leaver=0), 1, None)]
    for game in positions(rules, 5):
        for table, player_id, seat in viewers:
            other = reshuffled(game, seat, rng)
            if not (game.round.ended or other.round.ended):
                assert html(table, other, player_id) == html(table, game, player_id)


def test_those_rule_sets_have_every_seating():
    assert {(rules.players, rules.teams) for rules in RULE_SETS[::3]} == set(SEATINGS)


def test_a_seats_own_tiles_do_change_its_page():
    facts, game = facts_for(Rules()), next(positions(Rules(), 5))
    assert html(facts, reshuffled(game, 1, Random(0)), 1) != html(facts, game, 1)


def test_the_reserve_is_shown_once_the_round_has_ended():
    rules = Book.TRADITIONAL.rules()
    *_, game = positions(rules, 5)
    shown = html(facts_for(rules), game, None)["summary"].partition("In reserve")[2]
    assert re.findall(r'href="#v(\d)(\d)"', shown) == [
        (str(tile.low), str(tile.high)) for tile in game.round.boneyard[-2:]
    ]


def test_a_name_is_text_in_every_region():
    facts = facts_for(Rules(), names=("<script>", '"><script>'))
    facts = facts._replace(seats=tuple(seat._replace(player_id=None) for seat in facts.seats))
    for game in positions(Rules(), 0):
        page = "".join(html(facts, game, None).values())
        assert "&lt;script&gt;" in page
        assert "<script>" not in page


def models_in(value):
    if isinstance(value, list | tuple):
        return [model for item in value for model in models_in(item)]
    return [value] if isinstance(value, Model) else []


def test_the_lobbys_templates_get_no_model_that_could_reach_a_secret(ann, ben, cat, client_of):
    tables = [seated(ann), seated(ben, public=True), started(ben, cat, public=True)]
    response = client_of(ann).get("/")
    assert all(table.code in response.text for table in tables)
    drawn = zip(response.templates, response.context, strict=True)
    contexts = [context for template, context in drawn if template.name.startswith("lobby/")]
    assert len(contexts) > 2
    assert models_in([list(context.flatten().values()) for context in contexts]) == []
