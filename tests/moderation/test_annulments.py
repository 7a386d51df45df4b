"""When an annulled game is restored, and how its players are notified."""

import pytest

from accounts.refusals import RefusedError
from games.models import Rating
from games.selectors.ratings import ledger_faults
from games.services.play.forfeits import resign
from moderation.actions import verbs_for
from moderation.models import ModerationEntry
from notifications.kinds import Kind
from notifications.services import notify
from tests.moderation.test_actions import appeal
from tests.play import beat, fresh, started, told
from tests.staff import act


def ratings():
    assert list(ledger_faults()) == []
    return list(Rating.objects.order_by("player").values_list("shown", flat=True))


@pytest.mark.parametrize("other", ["rejected", "not made"])
def test_one_granted_appeal_restores_nothing_while_another_player_is_at_fault(
    ann, ben, moderator, client_of, other
):
    table = beat(ann, ben)
    act(moderator, "annul", table, at_fault=[ann, ben])
    if other == "rejected":
        appeal(ann, granted=False)
    appeal(ben)
    assert (ratings(), fresh(table).annulled_at is None) == ([1500, 1500], False)
    page = client_of(ben).get("/accounts/standing/").text
    assert ("stays cancelled" in page, "ratings are restored" in page) == (True, False)


def test_the_last_granted_appeal_restores_the_game_and_the_first_player_is_told(
    ann, ben, moderator, client_of
):
    act(moderator, "annul", beat(ann, ben), at_fault=[ann, ben])
    appeal(ben)
    appeal(ann)
    assert ratings() == [1520, 1480]
    assert told(ben)[-1].endswith("count again. Your “Duel” rating changes by -20.")
    assert "ratings are restored" in client_of(ben).get("/accounts/standing/").text


def test_annulling_recent_games_blames_a_second_player_for_a_game_already_annulled(
    ann, ben, cat, moderator
):
    shared, own = beat(ann, ben), beat(ben, cat)
    for player in (ben, ann):
        act(moderator, "annul_recent", player)
    with pytest.raises(RefusedError, match="no recent rated game"):
        act(moderator, "annul_recent", ann)
    appeal(ben)
    assert [fresh(table).annulled_at is None for table in (shared, own)] == [False, True]


def test_an_appeal_does_not_restore_a_game_that_was_annulled_with_nobody_at_fault(
    ann, ben, cat, moderator
):
    act(moderator, "annul", table := beat(ann, ben))
    beat(ann, cat)
    act(moderator, "annul_recent", ann)
    appeal(ann)
    assert fresh(table).annulled_at is not None


def test_a_game_annulled_with_nobody_at_fault_is_restored_once_from_its_page(
    ann, ben, moderator, client_of
):
    table, client = beat(ann, ben), client_of(moderator)
    page = f"/admin/games/table/{table.pk}/change/"
    assert "Restore the game" not in client.get(page).text
    act(moderator, "annul", table)
    assert "Restore the game" in client.get(page).text
    form = {"verb": "restore", "target": table.pk, "reason": "The wrong game"}
    answers = [client.post("/admin/moderation/case/act/", form) for _ in range(2)]
    assert (answers[0].status_code, "is not annulled" in answers[1].text) == (302, True)
    assert (ratings(), fresh(table).annulled_at) == ([1520, 1480], None)
    assert ModerationEntry.objects.filter(verb="restore").count() == 2
    assert told(ann)[-1].endswith("“Duel” rating changes by +20.")


def test_restoring_overrules_no_sanction_and_is_not_for_ones_own_game(
    ann, ben, moderator, superuser
):
    blamed, own = beat(ann, ben), beat(moderator, ben)
    act(superuser, "annul", blamed, at_fault=[ann])
    act(superuser, "annul", own)
    assert verbs_for(fresh(blamed), moderator) == []
    for table, why in ((blamed, "only their appeal"), (own, "You are in this game")):
        with pytest.raises(RefusedError, match=why):
            act(moderator, "restore", table)


def test_a_refund_is_told_for_each_pool_and_so_is_its_undoing(ann, ben, cat, moderator):
    beat(ann, ben)
    table = started(ben, ann, cat, pool="ffa")
    for loser in (cat, ann):
        resign(code=table.code, player_id=loser.pk)
    act(moderator, "annul_recent", ann)
    appeal(ann)
    assert [line.split("Your ")[1].split(".")[0] for line in told(ben)[-4:]] == [
        "“Duel” rating changes by +20",
        "“3 or 4 players” rating changes by -20",
        "“Duel” rating changes by -20",
        "“3 or 4 players” rating changes by +20",
    ]


@pytest.mark.parametrize("kind", [Kind.RATING_CORRECTED, Kind.RATING_RESTORED])
def test_a_stored_notice_that_names_no_pool_still_reads(ann, kind):
    notify(ann.pk, kind, "/", change=7)
    assert "Your rating changes by +7" in told(ann)[0]
