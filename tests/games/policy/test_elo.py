import pytest

from games.policy.elo import Entrant, Pool, pool_for, rating_changes
from games.rules import DrawRule, Rules


def entrant(side, points, rating=1500, games=20, left_at=None):
    return Entrant(rating=rating, games=games, side=side, points=points, left_at=left_at)


def test_two_new_players_move_by_twenty():
    players = [entrant(0, 104, games=0), entrant(1, 60, games=0)]
    assert rating_changes(Pool.DUEL, players, 0) == [20, -20]


@pytest.mark.parametrize(("games", "change"), [(19, 20), (20, 10)])
def test_k_halves_after_twenty_games(games, change):
    assert rating_changes(Pool.DUEL, [entrant(0, 100, games=games), entrant(1, 0)], 0)[0] == change


def test_a_free_for_all_scores_each_pair_by_final_points():
    players = [entrant(0, 40, 1600), entrant(1, 100, 1500), entrant(2, 40, 1400)]
    changes = rating_changes(Pool.FREE_FOR_ALL, players, 1)
    assert [round(change, 1) for change in changes] == [-9.0, 10.0, -1.0]


def test_partners_are_rated_on_team_averages():
    players = [entrant(0, 100, 1700), entrant(1, 0), entrant(0, 100, 1300, games=0), entrant(1, 0)]
    assert rating_changes(Pool.TEAMS, players, 0) == [10, -10, 20, -10]


def test_a_leaver_ranks_below_everyone_who_stayed_longer():
    players = [entrant(0, 100, left_at=1), entrant(1, 90, left_at=2), entrant(2, 0)]
    assert rating_changes(Pool.FREE_FOR_ALL, players, 2) == [-10, 0, 10]


@pytest.mark.parametrize(("winner", "changes"), [(0, [-10, -10, 10, -10]), (1, [-10, 10, 0, 10])])
def test_a_leavers_partner_gains_from_a_win_and_loses_nothing(winner, changes):
    players = [entrant(0, 0, left_at=1), entrant(1, 0), entrant(0, 0), entrant(1, 0)]
    assert rating_changes(Pool.TEAMS, players, winner) == changes


@pytest.mark.parametrize(
    ("rules", "pool"),
    [
        (Rules(), Pool.DUEL),
        (Rules(players=3, draw=DrawRule.UNTIL_PLAYABLE), Pool.FREE_FOR_ALL),
        (Rules(players=4, teams=True), Pool.TEAMS),
        (Rules(target=50), None),
        (Rules(free_draw=True), None),
        (Rules(crosswise=True), None),
    ],
)
def test_rules_decide_the_pool(rules, pool):
    assert pool_for(rules) == pool
