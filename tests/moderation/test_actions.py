import re

import pytest

from accounts.models import Appeal, Measure
from accounts.refusals import RefusedError
from accounts.sanctions.standing import lodge_appeal
from games.models import Message, Rating, Status
from games.selectors.leaderboard import Leaderboard
from games.selectors.profile import careers
from games.selectors.ratings import ledger_faults
from games.services.play.chat import say
from games.services.players.guests import adopt_guest
from games.services.seating.dealing import sit
from games.services.seating.quick_pair import start_seeking
from games.services.seating.tables import TableOptions, bot_duel
from moderation.models import Case, ModerationEntry, Verb
from moderation.services import cases, games, players
from moderation.services.reports import report_player
from tests.play import beat, fresh, said, seated, started, told
from tests.staff import act, by, make_moderator


def impose(moderator, player, verb, **data):
    act(moderator, verb, player, **data)
    return player.sanctions.first()


def test_reports_on_one_player_gather_until_the_case_is_closed(ann, ben, cat, moderator):
    for reporter in (ben, cat, cat):
        report_player(reporter=reporter, subject=ann)
    case = Case.objects.get()
    assert case.reports.count() == 2
    cases.close_case(**by(moderator), case=case)
    report_player(reporter=ben, subject=ann)
    assert Case.objects.count() == 2


@pytest.mark.parametrize(
    ("verb", "attempt"),
    [
        (Verb.MUTE, lambda player, table: say(code=table.code, player_id=player.pk, text="Hi")),
        (Verb.BAR, lambda player, table: start_seeking(player=player)),
        (
            Verb.SUSPEND,
            lambda player, table: bot_duel(player=player, options=TableOptions(bots=1)),
        ),
    ],
)
@pytest.mark.parametrize("end", ["runs out", "is lifted"])
def test_a_sanction_holds_until_it_ends(ann, ben, moderator, clock, verb, attempt, end):
    table = started(ann, ben)
    sanction = impose(moderator, ann, verb)
    with pytest.raises(RefusedError, match=r"until .*For a reason"):
        attempt(ann, table)
    if end == "runs out":
        clock.advance(hours=25)
    else:
        players.lift(**by(moderator), sanction=sanction)
    attempt(ann, table)


def test_a_permanent_sanction_never_runs_out(ann, ben, moderator, clock):
    impose(moderator, ann, Verb.BAR, hours=0)
    clock.advance(days=5000)
    with pytest.raises(RefusedError, match="Barred"):
        sit(code=seated(ben, pool="duel").code, player=ann)


def test_a_suspension_forfeits_games_and_frees_seats(ann, ben, moderator):
    playing, waiting = started(ann, ben, pool="duel"), seated(ben, ann)
    impose(moderator, ann, Verb.SUSPEND)
    assert fresh(playing).winner == 1
    assert fresh(waiting).free_numbers == [1]


def test_a_hidden_player_leaves_the_leaderboard(ann, ben, moderator):
    beat(ann, ben)
    impose(moderator, ann, Verb.HIDE)
    board = Leaderboard("duel")
    assert [row.rating.player for row in board[0:10]] == [ben]
    assert board.climbers("week_change") == board.search("Ann")[0] == []


def test_renaming_follows_the_rules_for_names(ann, ben, moderator):
    for name in ("ben", "Admin", "<b>"):
        with pytest.raises(RefusedError):
            players.rename(**by(moderator), player=ann, name=name)
    players.rename(**by(moderator), player=ann, name="Annie")
    assert ModerationEntry.objects.get().detail == "Ann → Annie"


def test_a_removed_message_leaves_the_chat_and_stays_as_evidence(ann, ben, moderator):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text="Rude")
    players.remove_message(**by(moderator), message=Message.objects.get())
    assert said(table, ben) == []
    assert Message.objects.get().text == "Rude"


def test_an_aborted_game_is_not_rated(ann, ben, moderator):
    table = started(ann, ben, pool="duel")
    games.abort_game(**by(moderator), game=table)
    assert fresh(table).status == Status.ABORTED
    assert not Rating.objects.exists()


def test_annulling_reverses_one_game_once_and_leaves_later_ones(ann, ben, cat, moderator):
    table = beat(ann, ben)
    later = beat(ben, cat).occupants[0]
    games.annul_game(**by(moderator), game=table)
    rating = ben.ratings.get()
    assert rating.value == pytest.approx(1500 + later.rating_after - later.rating)
    assert (rating.games, rating.wins, rating.week_change) == (1, 1, 21)
    with pytest.raises(RefusedError, match="only once"):
        games.annul_game(**by(moderator), game=table)
    assert list(ledger_faults()) == []


def test_annulling_a_cheats_games_skips_old_ones_and_the_moderators_own(
    ann, ben, cat, moderator, clock
):
    beat(ann, cat)
    clock.advance(days=31)
    beat(ann, ben)
    beat(ann, moderator)
    assert games.annul_recent_games(**by(moderator), player=ann) == 1
    assert [player.ratings.get().shown == 1500 for player in (ben, cat, moderator)] == [
        True,
        False,
        False,
    ]


def test_an_appeal_is_made_once_and_heard_by_another_moderator(ann, moderator):
    sanction = impose(moderator, ann, Verb.SUSPEND)
    assert [lodge_appeal(sanction=sanction, text=text) for text in "ab"] == [True, False]
    with pytest.raises(RefusedError, match="another moderator"):
        cases.decide_appeal(**by(moderator), appeal=Appeal.objects.get(), granted=True)
    cases.decide_appeal(**by(make_moderator("Max")), appeal=Appeal.objects.get(), granted=True)
    assert not ann.sanctions.in_force(Measure.SUSPENSION).exists()


def test_a_moderator_keeps_out_of_what_involves_them(ann, ben, moderator, superuser):
    own_game, own_sanction = started(moderator, ben), impose(superuser, moderator, Verb.MUTE)
    report_player(reporter=moderator, subject=ann)
    for attempt in (
        lambda: impose(moderator, moderator, Verb.WARN),
        lambda: impose(moderator, superuser, Verb.WARN),
        lambda: impose(moderator, make_moderator("Max"), Verb.WARN),
        lambda: impose(moderator, ann, Verb.WARN),
        lambda: cases.close_case(**by(moderator), case=Case.objects.get()),
        lambda: players.lift(**by(moderator), sanction=own_sanction),
        lambda: games.abort_game(**by(moderator), game=own_game),
        lambda: players.reset_link(**by(moderator), player=ben),
    ):
        with pytest.raises(RefusedError):
            attempt()
    assert ModerationEntry.objects.count() == 1


def test_an_action_needs_a_reason_and_a_moderator_in_good_standing(ann, moderator, superuser):
    with pytest.raises(RefusedError, match="reason"):
        by(moderator, " ")
    impose(superuser, moderator, Verb.SUSPEND)
    for user in (ann, moderator):
        with pytest.raises(RefusedError, match="Only moderators"):
            by(user)


def test_a_reset_link_works_once(ann, superuser, client):
    link = players.reset_link(**by(superuser), player=ann).path
    client.post(
        client.get(link).url, {"password1": "a-new-password", "password2": "a-new-password"}
    )
    ann.refresh_from_db()
    assert ann.check_password("a-new-password")
    assert "no longer works" in client.get(link, follow=True).text


def test_a_moderator_cannot_win_by_suspending_their_opponent(ann, moderator, superuser):
    for staff in (moderator, superuser):
        started(staff, ann, pool="duel")
        with pytest.raises(RefusedError, match="a game that you are in"):
            impose(staff, ann, Verb.SUSPEND)


def test_annulling_recent_games_leaves_those_of_other_staff(ann, moderator):
    beat(make_moderator("Max"), ann)
    with pytest.raises(RefusedError, match="no recent rated game"):
        games.annul_recent_games(**by(moderator), player=ann)


def test_whoever_reported_a_player_stays_out_after_the_case_closes(ann, moderator, superuser):
    report_player(reporter=moderator, subject=ann)
    sanction = impose(superuser, ann, Verb.MUTE)
    cases.close_case(**by(superuser), case=Case.objects.get())
    with pytest.raises(RefusedError, match="involves you"):
        players.lift(**by(moderator), sanction=sanction)


def test_a_suspended_moderator_is_shut_out_of_the_admin(moderator, superuser, client_of):
    impose(superuser, moderator, Verb.SUSPEND)
    assert client_of(moderator).get("/admin/games/message/").status_code == 302


def test_a_suspended_player_gets_no_seat_by_way_of_a_guest(ann, ben, guest, moderator):
    impose(moderator, ann, Verb.SUSPEND)
    table = started(guest, ben)
    adopt_guest(guest=guest, player=ann)
    assert fresh(table).winner == 1


def test_an_annulled_game_is_explained_to_its_players_and_leaves_no_peak(ann, ben, cat, moderator):
    table = beat(ann, ben)
    beat(cat, ann)
    games.annul_game(**by(moderator, "Arranged"), game=table, at_fault=[ann])
    assert (ann.sanctions.get().reason, told(ann)[2:]) == (
        "Arranged",
        ["A moderator has made a decision about you."],
    )
    assert not ben.sanctions.exists()
    assert "“Duel” rating changes by +20. This is not held against you" in told(ben)[-1]
    assert careers(ann)["duel"].peak == 1500


def appeal(player, *, granted=True):
    sanction = player.sanctions.first()
    lodge_appeal(sanction=sanction, text="Why?")
    act(
        make_moderator(f"Max{sanction.pk}"),
        "grant_appeal" if granted else "reject_appeal",
        sanction.appeal,
    )


@pytest.mark.parametrize("verb", ["annul", "annul_recent"])
def test_a_granted_appeal_restores_annulled_ratings_by_new_lines(
    ann, ben, moderator, client_of, verb
):
    table = beat(ann, ben)
    for _ in range(2):
        act(moderator, verb, table if verb == "annul" else ann, at_fault=[ann])
        assert (ben.ratings.get().shown, list(ledger_faults())) == (1500, [])
        appeal(ann)
        assert [(r.shown, r.games, r.week_change) for r in Rating.objects.order_by("player")] == [
            (1520, 1, 20),
            (1480, 1, -20),
        ]
        assert (fresh(table).annulled_at, list(ledger_faults())) == (None, [])
    assert (table.rating_changes.count(), careers(ann)["duel"].course) == (10, [1500, 1520])
    assert [re.search(r"[+-]\d+", line)[0] for line in told(ben)[1:]] == ["+20", "-20"] * 2
    assert "ratings are restored" in client_of(ann).get("/accounts/standing/").text


@pytest.mark.parametrize(("granted", "news"), [(True, "granted"), (False, "rejected")])
def test_a_player_is_told_when_their_appeal_is_decided(ann, moderator, client_of, granted, news):
    impose(moderator, ann, Verb.MUTE)
    appeal(ann, granted=granted)
    client = client_of(ann)
    assert f"Your appeal has been {news}." in client.get("/").text
    client.post("/inbox/read/", {"notification": ann.notifications.latest("pk").pk})
    assert "Your appeal has been" not in client.get("/").text


def test_both_forms_say_what_cannot_come_back_and_the_hearer_sees_the_evidence(
    ann, ben, moderator, superuser, client_of
):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text="Rude")
    report_player(reporter=ben, subject=ann, table=table, note="The evidence")
    act(superuser, "remove_message", Message.objects.get())
    act(superuser, "close_case", Case.objects.get())
    assert "not bring the message back" in client_of(ann).get("/accounts/standing/").text
    lodge_appeal(sanction=ann.sanctions.get(), text="Why?")
    page = client_of(moderator).get(f"/admin/moderation/case/player/{ann.pk}/").text
    assert all(text in page for text in ("not bring the message back", "The evidence", table.code))
    act(moderator, "grant_appeal", Appeal.objects.get())
    assert "has been lifted" not in client_of(ann).get("/accounts/standing/").text


def test_a_case_shows_the_lines_around_the_report_and_links_to_the_rest(
    ann, ben, moderator, client_of
):
    table, client = started(ann, ben), client_of(moderator)
    lines = Message.objects.bulk_create(
        Message(table=table, author=ann, text=f"Line {number}.") for number in range(500)
    )
    report_player(reporter=ben, subject=ann, table=table, message=lines[200])
    page = client.get(Case.objects.get().admin_url).text
    assert [f"Line {number}." in page for number in (189, 190, 210, 211)] == [
        False,
        True,
        True,
        False,
    ]
    rest = re.search(r'href="([^"]+)">The whole chat, with 479 more lines', page)[1]
    assert client.get(rest).context["cl"].result_count == 500
