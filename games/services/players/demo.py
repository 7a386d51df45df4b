"""Filling an empty site with demo players, whose games are played out and rated like real ones."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.models.users import DEMO_PREFIX
from accounts.refusals import RefusedError
from games import hooks
from games.bots import BOTS, Level
from games.models import Author, Origin, Outcome, Rating, Status, Table
from games.refusals import Refusal
from games.rules import Rules, SeatView
from games.services.play.ending import end_game
from games.services.ratings.trends import update_trend
from games.services.seating.seats import add_bot_seat, add_player
from games.services.seating.tables import TableOptions, empty_table

NAMES = (
    "Amber", "Basalt", "Coral", "Ebony", "Flint", "Garnet", "Ivory", "Jade",
    "Marble", "Onyx", "Opal", "Pearl", "Quartz", "Slate",
)  # fmt: skip
SPAN = timedelta(days=40)
KINDS = {
    TableOptions(rated=True): 5,
    TableOptions(rules=Rules(players=3), rated=True): 1,
    TableOptions(rules=Rules(players=4), rated=True): 1,
    TableOptions(rules=Rules(players=4, teams=True), rated=True): 2,
    TableOptions(bots=1, clock=0, rated=True): 3,
}
"""Each kind of game, and how often it is played."""


def fill_with_demo(*, games: int, rng: Random) -> Iterator[Table]:
    """Play the demo's games, dated over the last few weeks, and yield each as it ends."""
    if Table.objects.exists() or User.objects.filter(is_staff=False).exists():
        raise RefusedError(Refusal.SITE_IN_USE)
    start = timezone.now() - SPAN
    players = [User.objects.create_user(DEMO_PREFIX + name) for name in NAMES]
    User.objects.filter(is_staff=False).update(date_joined=start - SPAN)
    skills = {player.pk: rng.uniform(0.3, 1) for player in players}
    for number in range(1, games + 1):
        (options,) = rng.choices(list(KINDS), list(KINDS.values()))
        people = rng.sample(players, options.rules.players - options.bots)
        yield _play(options, people, skills, rng, ended_at=start + SPAN * number / games)
    for rating in Rating.objects.all():
        rating.last_played_at = rating.changes.latest("created_at").created_at
        update_trend(rating)
        rating.save()
    for hook in hooks.demo_filled:
        hook()


@transaction.atomic
def _play(
    options: TableOptions,
    people: list[User],
    skills: dict[int, float],
    rng: Random,
    *,
    ended_at: datetime,
) -> Table:
    origin = Origin.BOTS if options.bots else Origin.HOSTED
    table = empty_table(host=people[0], options=options, origin=origin)
    for number, player in enumerate(people):
        add_player(table, player, number=number)
    if options.bots:
        add_bot_seat(table, options.level, number=len(people))
    table.status, table.salt = Status.PLAYING, "," * (table.rules.players - 1)
    transcript = table.transcript.with_new_round()
    while (game := transcript.game).winner is None:
        if game.round.ended:
            transcript = transcript.with_new_round()
            continue
        seat = table.occupants[game.round.turn]
        view = SeatView.of(game, seat.number)
        takes_care = seat.player_id is None or rng.random() < skills[seat.player_id]
        move = BOTS[Level.CASUAL](view, rng) if takes_care else rng.choice(view.legal_moves)
        transcript = transcript.with_move(move, Author.SEAT)
    table.transcript = transcript
    end_game(table=table, outcome=Outcome.TARGET, winner=game.winner)
    Table.objects.filter(pk=table.pk).update(created_at=ended_at, ended_at=ended_at)
    table.rating_changes.update(created_at=ended_at)
    return table
