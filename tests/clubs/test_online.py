from datetime import timedelta
from itertools import chain
from unittest import mock

import icalendar
import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts.refusals import RefusedError
from clubs.models import Event, Match
from clubs.services.clubs import delete_club
from clubs.services.stages import fingerprint
from games.models import Conduct, Rating, Status, Table
from games.rules import Book, read_record
from games.services.play.forfeits import resign
from games.services.players.blocking import block
from games.services.seating.dealing import sit
from tests.clubs.night import Night, attend
from tests.play import DAY, fresh, play_out, step, to_act, told
from tests.staff import act

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def make(club, ann, client_of, clock):
    def night_of(*entrants, **options):
        night = Night(client_of(ann), club, **options)
        for player in entrants:
            night.post("join", client_of(player))
        return night

    return night_of


def begin(table):
    for seat in table.occupants:
        sit(code=table.code, player=seat.player)
    return fresh(table)


def test_a_night_reminds_checks_in_pairs_itself_and_is_rated(make, clock, ben, cat, dev, client_of):
    start = timezone.now().replace(second=0) + timedelta(hours=2)
    night = make(
        ben, cat, dev, stages=2, rated="on", pairs_itself="on", starts_at=start.isoformat()
    )
    (entry,) = icalendar.Calendar.from_ical(
        night.client.get(f"{night.path}event.ics").content
    ).events
    assert entry.start == start
    clock.advance(minutes=106)
    attend()
    assert told(dev) == ["An event that you have entered starts soon."]
    for player in (ben, cat):
        night.post("join", client_of(player))
    attend()
    assert night.data["stages"] == []
    assert "Or wait, and the site will do it for you." in night.client.get(night.path).text
    clock.advance(minutes=15)
    attend()
    assert sorted(night.matches[0]["sides"]) == ["Ben", "Cat"]
    assert told(ben)[-1] == "Your opponent is here. You have 120 seconds to go to the game."
    table = play_out(begin(Table.objects.get()))
    assert (table.rules.round_limit, night.matches[0]["points"]) == (3, list(table.game.scores))
    assert sorted(Rating.objects.values_list("shown", flat=True)) == [1490, 1510]
    night.post("join", client_of(dev))
    clock.advance(seconds=20)
    attend()
    assert "Dev" in night.matches[0]["sides"]


def test_a_no_show_loses_after_two_minutes_and_is_withdrawn_after_two(make, clock, ben, cat):
    night = make(ben, cat)
    for _ in range(2):
        night.post("pair")
        attend()
        table = Table.objects.latest("pk")
        sit(code=table.code, player=ben)
        assert clock.run(table, seconds=119).is_live
        clock.run(table, seconds=1)
    assert [(row["name"], row["wins"]) for row in night.data["standings"]] == [
        ("Ben", 2),
        ("Cat", 0),
    ]
    assert (cat.people.get().entries.get().is_withdrawn, Conduct.objects.exists()) == (True, False)
    assert "needs two entries" in night.refused("pair")


@pytest.mark.parametrize("verb", ["abort", "annul"])
def test_an_aborted_or_annulled_game_goes_back_to_the_director(make, ben, cat, moderator, verb):
    night = make(ben, cat, rated="on", stages=1)
    night.post("pair")
    attend()
    table = begin(Table.objects.get())
    if verb == "annul":
        resign(code=table.code, player_id=cat.pk)
        assert night.event.ended_at
    act(moderator, verb, fresh(table), at_fault=[])
    assert (night.matches[0]["points"], night.event.ended_at) == (None, None)
    assert "Play again" in night.client.get(night.path).text
    night.post("again", match=night.matches[0]["id"])
    attend()
    assert night.matches[0]["table"] != table.code


def test_blocks_are_avoided_where_possible_and_otherwise_seat_them_all_the_same(
    make, ann, ben, cat, dev
):
    for other in (ben, cat):
        block(blocker=ann, other=other)
    night = make(ann, ben, cat, dev)
    night.post("pair")
    assert {"Ann", "Dev"} in [set(match["sides"]) for match in night.matches]
    two = make(ann, ben)
    two.post("pair")
    attend()
    assert begin(Table.objects.get(code=two.matches[0]["table"])).status == Status.PLAYING


def test_someone_who_may_not_play_loses_the_match_and_holds_up_nobody(make, ben, cat, moderator):
    night = make(ben, cat)
    act(moderator, "suspend", cat)
    night.post("pair")
    attend()
    assert (night.data["standings"][0]["name"], Table.objects.count()) == ("Ben", 0)


def test_undoing_a_pairing_closes_its_tables(make, ben, cat):
    night = make(ben, cat)
    night.post("pair")
    attend()
    night.post("undo", stage=1)
    assert (Table.objects.get().is_live, Match.objects.count(), told(ben)) == (False, 0, [])


def test_pairs_in_a_slow_league_sit_opposite_and_are_dealt_at_once(make, ann, ben, cat, client_of):
    night = make(teams="on", clock=DAY, format="round_robin")
    assert "Name your partner" in night.refused("join")
    night.post("join", partner="cat")
    assert "Cat is entered already" in night.refused("join", client_of(ben), partner="Cat")
    night.post("roster", names="Ben & Dev")
    night.post("pair")
    attend()
    table = Table.objects.get()
    assert [seat.name for seat in table.occupants] == ["Ann", "Ben", "Cat", "Dev"]
    assert table.status == Status.PLAYING
    assert 'class="held' not in client_of(None).get(night.path).text


@pytest.mark.parametrize("clock_seconds", [0, 30, DAY])
def test_someone_whose_page_sat_down_but_who_never_moves_is_a_no_show(
    make, clock, ben, cat, clock_seconds
):
    night = make(ben, cat, clock=clock_seconds)
    night.post("pair")
    attend()
    table = Table.objects.get()
    table = table if table.moves else begin(table)
    leader = to_act(table).player
    assert clock.run(table, seconds=119).is_live
    while (table := clock.run(table, seconds=max(1, clock_seconds))).is_live:
        if to_act(table).player != leader:
            step(table)
    assert f"No-show: {leader}" in night.client.get(night.path).text
    assert not Conduct.objects.exists()


def test_a_typed_result_calls_off_its_game_and_taken_back_leaves_it_to_be_played_again(
    make, ben, cat
):
    night = make(ben, cat)
    night.post("pair")
    attend()
    table, match = begin(Table.objects.get()), night.matches[0]["id"]
    night.post("result", match=match, first=1, second=0)
    assert fresh(table).status == Status.ABORTED
    record = read_record(night.client.get(f"/t/{table.code}/record.json").content)
    assert (len(record.replay().rounds), record.result["outcome"]) == (1, "moderated")
    night.post("take-back", match=match)
    night.post("again", match=match)
    attend()
    finished = play_out(begin(Table.objects.live().get()))
    night.post("result", match=match, first=998, second=0)
    night.post("take-back", match=match)
    assert night.matches[0]["points"] == list(finished.game.scores)


def test_a_typed_result_does_not_call_off_a_rated_game(make, ben, cat):
    night = make(ben, cat, rated="on")
    night.post("pair")
    attend()
    table, match = begin(Table.objects.get()), night.matches[0]["id"]
    assert "Wait for it to end" in night.refused("result", match=match, first=1, second=0)
    assert fresh(table).status == Status.PLAYING


def test_a_club_is_not_deleted_while_its_games_are_under_way(make, club, ann, ben, cat):
    night = make(ben, cat)
    night.post("pair")
    attend()
    with pytest.raises(RefusedError, match="still being played"):
        delete_club(club=club, director=ann)
    play_out(begin(Table.objects.get()))
    delete_club(club=club, director=ann)
    assert not Event.objects.exists()


def test_live_scores_keep_one_key_in_the_cache(make, ben, cat, clock):
    night = make(ben, cat)
    night.post("pair")
    attend()
    with mock.patch("clubs.views.event_page.cache", wraps=cache) as watched:
        for _ in range(3):
            night.client.get(night.path)
            clock.advance(seconds=11)
    keys = [call.args[0] for call in watched.set.call_args_list]
    assert (len(keys), len(set(keys))) == (3, 1)


def test_a_slow_stage_can_be_undone_until_someone_moves(make, ben, cat):
    night = make(ben, cat, clock=DAY)
    night.post("pair")
    attend()
    night.post("undo", stage=1)
    assert not Table.objects.live().exists()
    night.post("pair")
    attend()
    step(Table.objects.live().get())
    assert "cannot be undone" in night.refused("undo", stage=1)


def test_a_partner_is_told_and_cannot_be_entered_again_against_their_will(
    make, ann, cat, client_of
):
    night = make(teams="on")
    night.post("join", partner="Cat")
    assert told(cat) == ["Ann has entered an event with you as partner."]
    night.post("withdraw", client_of(cat))
    block(blocker=cat, other=ann)
    assert "You cannot enter Cat" in night.refused("join")


def play_seated():
    attend()
    for table in Table.objects.live():
        play_out(begin(table))


@pytest.mark.parametrize("book", Book)
@pytest.mark.parametrize("kind", ["drive", "knockout"])
def test_a_drive_and_a_knockout_run_themselves(make, clock, ann, ben, cat, dev, kind, book):
    options = {"format": kind, "stages": 2, "book": book, "round_limit": 1, "pairs_itself": "on"}
    night = make(ann, ben, cat, dev, **options)
    night.post("pair")
    play_seated()
    clock.advance(seconds=20)
    play_seated()
    for match in chain(*night.data["stages"]):
        seats = Table.objects.get(code=match["table"]).occupants
        assert [[s.name for s in seats if s.side == side] for side in (0, 1)] == match["people"]
    wins = sum(row["wins"] for row in night.data["standings"])
    assert (wins, bool(night.event.ended_at)) == (4 if kind == "drive" else 3, True)


def test_in_a_drive_only_the_player_who_stayed_away_is_a_no_show(make, clock, ann, ben, cat, dev):
    night = make(ann, ben, cat, dev, format="drive")
    night.post("pair")
    attend()
    table = Table.objects.get()
    for player in (ann, ben, cat):
        sit(code=table.code, player=player)
    clock.run(table, seconds=120)
    assert Match.objects.get().absent == [night.entry("Dev")]


def test_a_swap_calls_off_two_tables_and_seats_them_again(make, ann, ben, cat, dev):
    night = make(ann, ben, cat, dev)
    night.post("pair")
    attend()
    (a, b), (c, d) = (match["sides"] for match in night.matches)
    night.post("swap", one=night.entry(a), other=night.entry(c))
    attend()
    seated = [
        [seat.name for seat in table.occupants] for table in Table.objects.live().order_by("pk")
    ]
    assert seated == [[c, b], [a, d]]


def test_an_annulled_semi_final_undoes_the_final_only_when_the_director_agrees(
    make, ann, ben, cat, dev, moderator
):
    night = make(ann, ben, cat, dev, format="knockout", rated="on")
    night.post("pair")
    play_seated()
    night.post("pair")
    attend()
    semi_final = night.data["stages"][0][0]
    act(moderator, "annul", Table.objects.get(code=semi_final["table"]))
    assert "would be undone" in night.refused("again", match=semi_final["id"])
    night.post("again", match=semi_final["id"], undoes=fingerprint(Match.objects.filter(stage=2)))
    assert (len(night.data["stages"]), Table.objects.live().count()) == (1, 0)
    play_seated()
    play_seated()
    assert (len(night.data["stages"]), bool(night.event.ended_at)) == (2, True)
