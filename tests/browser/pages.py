"""Every page that a player can meet, in a state with something on it."""

from games.presenters.study.review import ReviewSummary
from games.selectors.past import PastGame
from games.services.play.chat import say
from games.services.seating.quick_pair import start_seeking
from tests.play import choosing, play_out, play_until, reviewed, seated, started


def every_page(ann, ben, cat):
    finished = reviewed(play_out(started(ann, ben, pool="duel", target=25, seed=3)))
    mistake = ReviewSummary(PastGame.of(finished), None).costliest[0].position
    playing = play_until(started(ann, ben, public=True, seed=1), choosing(ann))
    say(code=playing.code, player_id=ben.pk, text="Good evening")
    summary = play_until(started(ann, ben, cat, "casual", teams=True), lambda t: t.game.round.ended)
    waiting = seated(ann, ben, players=4, teams=True, public=True)
    ann.sanctions.create(measure="warning", reason="Be kind", issued_by=ben)
    start_seeking(player=cat)
    tables = [table.get_absolute_url() for table in (finished, playing, summary, waiting)]
    for path in [
        "/",
        "/rules/",
        "/learn/",
        "/learn/?step=5&move=L2-2",
        "/accounts/signup/",
        "/accounts/login/",
        "/nothing/",
        tables[1],
        tables[3],
    ]:
        yield None, path
    for path in [
        "/",
        "/tables/new/",
        "/leaderboard/",
        "/leaderboard/?pool=teams",
        "/players/Ben/",
        "/accounts/",
        "/accounts/password/change/",
        "/accounts/logout/",
        "/accounts/standing/",
        "/accounts/delete/",
        "/players/Ben/report/",
        *tables,
        *(
            tables[0] + page
            for page in ("review/", "deal/", f"replay/?at={mistake}", f"retry/?step={mistake}")
        ),
        "/check/",
    ]:
        yield ann, path
    yield cat, "/"
