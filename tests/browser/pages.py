"""Every page that a player can see, each set up with some content."""

from clubs.services.results import set_result
from games.rules import Book
from games.selectors.state import TableState
from games.services.play.chat import say
from games.services.seating.challenges import challenge
from games.services.seating.quick_pair import start_seeking
from games.services.seating.tables import TableOptions
from study.past import PastGame
from study.presenters.summary import ReviewSummary
from tests.clubs.night import a_match, an_event, paired
from tests.play import DAY, choosing, on_one_device, play_out, play_until, reviewed, seated, started
from tests.puzzles.solving import fail, todays


def every_page(ann, ben, cat):
    finished = reviewed(play_out(started(ann, ben, pool="duel", target=25, seed=3)))
    mistake = ReviewSummary(PastGame.of(finished), None).costliest[0].position
    playing = play_until(started(ann, ben, public=True, seed=1), choosing(ann))
    say(code=playing.code, player_id=ben.pk, text="Good evening")
    summary = play_until(started(ann, ben, cat, "casual", teams=True), lambda t: t.game.round.ended)
    waiting = seated(ann, ben, players=4, teams=True, public=True)
    teams = play_out(started(ann, ben, cat, "casual", teams=True, target=25))
    ann.sanctions.create(measure="warning", reason="Be kind", issued_by=ben)
    slow = play_until(started(ann, ben, clock=DAY, seed=2), lambda t: t.game.rounds[1:])
    challenge(maker=ben, opponent=ann, options=TableOptions(clock=DAY))
    eight = started(ann, ben, cat, *["casual"] * 5, book=Book.DOUBLE_NINE)
    eight = play_until(eight, lambda t: t.game.round.ended)
    shared = on_one_device(ann, [ann.username, ben.username], bots=1)
    shared = play_until(shared, lambda table: TableState.of(table).awaits_a_person)
    match = a_match(ann)
    final = paired(an_event(ann, "Ada, Bea", club=match.event.club, format="knockout"))
    set_result(event=final.event, director=ann, match=final.pk, points=(104, 60))
    start_seeking(player=cat)
    fail(puzzle := todays(), ann)
    tables = [table.get_absolute_url() for table in (finished, playing, summary, waiting, teams)]
    for path in [
        "/",
        "/rules/",
        "/rules/?book=double_nine",
        "/learn/",
        "/learn/rules/?step=5&move=L2-2",
        "/learn/counting/",
        "/analysis/",
        "/analysis/?tiles=6-6+0-1+0-2+0-3+0-4+0-5+2-2&moves=6-6+L4-5",
        "/accounts/signup/",
        "/accounts/login/",
        "/nothing/",
        "/about/",
        "/privacy/",
        puzzle.get_absolute_url(),
        tables[1],
        tables[3],
    ]:
        yield None, path
    for path in [
        "/",
        "/tables/new/",
        "/leaderboard/",
        "/leaderboard/?pool=teams",
        ben.get_absolute_url(),
        ann.get_absolute_url(),
        "/accounts/",
        "/accounts/password/change/",
        "/accounts/logout/",
        "/accounts/standing/",
        "/accounts/tokens/",
        "/leaderboard/?pool=engines",
        "/accounts/delete/",
        f"{ben.get_absolute_url()}report/",
        *tables,
        *(
            tables[0] + page
            for page in ("review/", "deal/", f"replay/?at={mistake}", f"retry/?step={mistake}")
        ),
        "/check/",
        "/preferences/",
        "/clubs/",
        *(
            f"/clubs/sevens/{page}"
            for page in ("", "members/", "people/", "seasons/", "events/new/")
        ),
        *(match.event.club.people.first().get_absolute_url() + page for page in ("", "edit/")),
        *(
            match.event.get_absolute_url() + page
            for page in ("", "projector/", "slips/", "attendance/", "pairing/")
        ),
        final.event.get_absolute_url(),
        f"/pad/{match.pad_code}/",
        "/inbox/",
        "/inbox/settings/",
        f"/players/?q={cat.username[1]}",
        f"{cat.get_absolute_url()}challenge/",
        slow.get_absolute_url(),
        shared.get_absolute_url(),
        "/tables/new/?names",
        eight.get_absolute_url(),
        "/pad/",
        "/puzzles/",
        "/puzzles/mine/",
        "/leaderboard/puzzles/",
        f"{puzzle.get_absolute_url()}?at=99",
    ]:
        yield ann, path
    yield cat, "/"
