"""Choosing a rule book, and what a table and the rules page then say."""

import re

import pytest

from games.models import Table
from games.presenters.table.about import rule_tags
from games.presenters.table.scores import summary
from games.rules import Book, Ending, RoundResult, Rules, parse_tile, points_for
from tests.markup import soup
from tests.play import choosing, play_out, play_until, reviewed, started

TRADITIONAL, DOUBLE_NINE = Book.TRADITIONAL.rules, Book.DOUBLE_NINE.rules


def offered_book(client, path):
    return soup(client.get(path)).select_one("[name=book][checked]")["value"]


@pytest.mark.parametrize(
    ("sent", "rules"),
    [
        ({}, Rules()),
        ({"book": "traditional"}, TRADITIONAL()),
        ({"book": "double_nine", "players": 8}, DOUBLE_NINE(players=8)),
        ({"book": "traditional", "reserve": "", "free_draw": "", "target": ""}, TRADITIONAL()),
        ({"book": "traditional", "reserve": 0, "hand": 5}, TRADITIONAL(reserve=0, hand=5)),
        ({"book": "traditional", "free_draw": "off"}, TRADITIONAL(free_draw=False)),
        ({"book": "double_nine", "set": 6, "target": 100}, TRADITIONAL()),
        (
            {"set": 9, "lead": "highest", "free_draw": "on"},
            Rules(set=9, lead="highest", free_draw=True),
        ),
    ],
)
def test_an_option_overrides_its_book_and_only_standard_is_rated(ann, client_of, sent, rules):
    client_of(ann).post("/tables/new/", sent | {"rated": "on"})
    table = Table.objects.get()
    assert (table.rules, bool(table.pool)) == (rules, rules == Rules())


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({"players": 5}, "A set of 28 tiles is for 4 players at most."),
        (
            {"book": "traditional", "players": 4, "hand": 7},
            "need 30 tiles, but the set has only 28",
        ),
        ({"set": 9, "players": 8, "hand": 7}, "8 hands of 7 need 56 tiles"),
        ({"book": "double_nine", "players": 6, "teams": "on"}, "Teams need four players."),
        ({"book": "hoyle"}, "Select a valid choice."),
        ({"reserve": 1}, "Select a valid choice."),
    ],
)
def test_a_mix_that_cannot_be_dealt_is_refused_with_the_reason(ann, client_of, sent, reason):
    response = client_of(ann).post("/tables/new/", sent)
    assert (response.status_code, Table.objects.count()) == (400, 0)
    assert reason in response.text


def test_every_form_offers_the_book_that_was_chosen_last(ann, ben, client_of):
    client, forms = client_of(ann), ("/", "/tables/new/", "/players/Ben/challenge/", "/pad/")
    assert {offered_book(client, path) for path in forms} == {"standard"}
    client.post("/tables/new/", {"book": "double_nine"})
    client.post("/tables/new/", {"bots": 1, "rated": "on"})
    assert Table.objects.latest("pk").pool == "solo"
    assert {offered_book(client, path) for path in forms} == {"double_nine"}


def test_a_later_book_replaces_the_rules_of_the_last_challenge_and_pad(ann, ben, cat, client_of):
    client, forms = client_of(ann), ("/players/Ben/challenge/", "/pad/?new")
    client.post("/players/Cat/challenge/", {"book": "traditional", "target": 50})
    client.post(forms[1], {"book": "traditional", "target": 50, "name1": "A", "name2": "B"})

    def offered(path):
        target = soup(client.get(path)).select_one("[name=target] [selected]")
        return offered_book(client, path), target["value"]

    assert {offered(path) for path in forms} == {("traditional", "50")}
    client.post("/tables/new/", {"book": "double_nine"})
    assert {offered(path) for path in forms} == {("double_nine", "")}
    client.post(forms[1], {"book": "standard", "name1": "A", "name2": "B"})
    assert offered_book(client, "/tables/new/") == "standard"


def test_play_takes_a_book_whose_draw_rule_is_its_own(db, client):
    client.post("/tables/practice/", {"book": "traditional", "draw": "one", "level": "club"})
    assert Table.objects.get().rules == TRADITIONAL(round_limit=3)
    assert soup(client.get("/")).select_one(".duel span").text == "Traditional · Quick match ·"
    client.post("/tables/practice/", {"book": "standard"})
    assert Table.objects.latest("pk").rules == Rules(round_limit=3)


def test_a_challenge_is_offered_again_as_its_book_and_its_changes(ann, ben, cat, client_of):
    client = client_of(ann)
    client.post("/players/Ben/challenge/", {"book": "traditional", "hand": 5, "free_draw": "False"})
    page = soup(client.get("/players/Cat/challenge/"))
    changed = page.select('.rule-options details[open] option[selected]:not([value=""])')
    assert offered_book(client, "/players/Cat/challenge/") == "traditional"
    assert [option.text for option in changed] == ["5 tiles each", "No free draw"]


@pytest.mark.parametrize(
    ("rules", "tags"),
    [
        (Rules(), "Standard, To 100 points"),
        (Rules(draw="until_playable", round_limit=3), "Standard, Draw until playable, 3 rounds"),
        (Rules(target=50, round_limit=3), "Based on Standard, 3 rounds, To 50 points"),
        (DOUBLE_NINE(players=8), "Double-nine, To 200 points"),
        (
            TRADITIONAL(reserve=0, hand=5),
            "Based on Traditional, 5 tiles each, No reserve, To 100 points",
        ),
        (DOUBLE_NINE(target=100), "Based on Double-nine, To 100 points"),
    ],
)
def test_a_table_names_its_book_or_the_nearest_and_the_changes(rules, tags):
    assert ", ".join(rule_tags(rules)) == tags


@pytest.mark.parametrize(
    ("hands", "verdict", "arithmetic"),
    [
        (["", "5-6"], "You scored your opponents’ pips: 11.", ""),
        (["", "0-0"], "You scored your opponents’ pips: 0.", ""),
        (["1-2", "", "5-6"], "B scored their opponents’ pips: 14.", "3 + 11 = 14"),
        (["1-2", "4-4", "5-6"], "You had the fewest pips, and scored 13.", "8 + 11 - 2 x 3 = 13"),
        (["1-3", "2-2"], "A tie for the fewest pips, so nobody scores.", ""),
    ],
)
def test_a_summary_explains_the_traditional_score(hands, verdict, arithmetic):
    rules, out = TRADITIONAL(players=len(hands)), hands.index("") if "" in hands else None
    hands = tuple(tuple(map(parse_tile, hand.split())) for hand in hands)
    pips = tuple(sum(tile.pips for tile in hand) for hand in hands)
    ended = Ending.BLOCKED if out is None else Ending.OUT
    result = RoundResult(ended, hands, pips, points_for(pips, rules.scoring, out=out))
    said = summary(rules, result, "ABC", 0)
    plain = said.arithmetic.replace("\N{MINUS SIGN}", "-").replace("\N{MULTIPLICATION SIGN}", "x")
    assert (said.verdict, plain) == (verdict, arithmetic)


def test_a_tables_rules_link_describes_its_own_game(ann, client_of):
    table = started(ann, "casual", book=Book.TRADITIONAL, hand=5, free_draw=False, crosswise=True)
    client = client_of(ann)
    link = soup(client.get(table.get_absolute_url())).select_one("#about a")["href"]
    text = soup(client.get(link)).main.text
    said = ("Each gets 5 tiles.", "must open with it", "lies across", "If you can play, you must.")
    assert [phrase for phrase in said if phrase not in text] == []
    assert "may open with any tile" in soup(client.get("/rules/")).main.text
    assert client.get("/rules/?book=hoyle").status_code == 404


def test_a_match_that_ends_before_its_last_round_says_why(ann, client_of):
    table = play_out(started(ann, "casual", book=Book.DOUBLE_NINE, target=25, round_limit=12))
    result = soup(client_of(ann).get(table.get_absolute_url())).select_one(".result")
    assert "ended early, because a side reached 25 points" in result.text


def test_the_pages_of_a_finished_game_link_to_its_rules(ann, client_of):
    table = play_out(started(ann, "casual", book=Book.TRADITIONAL, round_limit=1))
    for page in ("", "replay/", "review/"):
        links = soup(client_of(ann).get(table.get_absolute_url() + page)).select(
            '[href^="/rules/"]'
        )
        assert {link["href"].partition("#")[0] for link in links} == {"/rules/?book=traditional"}


@pytest.mark.parametrize(("language", "seven"), [("en", "seven"), ("es", "siete")])
def test_no_page_of_a_double_nine_game_says_seven_or_lacks_a_picture(ann, client, language, seven):
    table = started(ann, "casual", "casual", book=Book.DOUBLE_NINE, round_limit=1, seed=1)
    ann.language = language
    ann.save()
    client.force_login(ann)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    path = play_until(table, choosing(ann)).get_absolute_url()
    pages = [client.get(path).text, client.get("/rules/?book=double_nine&crosswise=true").text]
    reviewed(play_out(table))
    retry = soup(client.get(f"{path}review/")).select_one('a[href*="retry"]')["href"]
    after = [path, retry, *(path + page for page in ("review/", "replay/?at=9", "deal/"))]
    for page in pages + [client.get(address).text for address in after]:
        assert (f'lang="{language}"' in page, seven in page.lower()) == (True, False)
        pictures = set(re.findall(r'href="#([hv]\d\d\w?)"', page))
        assert set() < pictures <= set(re.findall(r'id="(\w+)"', page))


def test_home_names_the_draw_only_once_it_has_been_changed(ann, client_of):
    client = client_of(ann)
    assert soup(client.get("/")).select_one(".duel span").text == "Standard · Quick match ·"
    client.post("/tables/practice/", {"draw": "until_playable"})
    assert "Draw until playable" in soup(client.get("/")).select_one(".duel span").text
