"""Demo players, whose games are really played, and rated like any others."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import DEMO_PREFIX
from games.bots import BOTS, Level
from games.models import Author, Message, Origin, Outcome, Rating, Status, Table
from games.rules import Rules, SeatView
from games.services.ending import end_game
from games.services.errors import RefusedError
from games.services.reports import report_player
from games.services.seating import add_bot_seat, add_player
from games.services.tables import TableOptions, empty_table
from games.services.trends import reckon_trend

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
    """Yields each game as it ends. The games are dated over the last few weeks."""
    if Table.objects.exists() or User.objects.filter(is_staff=False).exists():
        raise RefusedError(
            _("This site has players or games already. The demo is for an empty one.")
        )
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
        reckon_trend(rating)
        rating.save()
    _report_a_message()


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
    table.status, table.salt = Status.PLAYING, "," * (table.players - 1)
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
    table.moves = transcript.text
    end_game(table=table, outcome=Outcome.TARGET, winner=game.winner)
    Table.objects.filter(pk=table.pk).update(created_at=ended_at, ended_at=ended_at)
    table.rating_changes.update(created_at=ended_at)
    return table


def _report_a_message() -> None:
    """So that the admin has a case to show."""
    table = Table.objects.filter(origin=Origin.HOSTED).last()
    if table is not None:
        author, reader = User.objects.filter(seats__table=table)[:2]
        text = _("(Demo) A rude remark, for a moderator to deal with.")
        message = Message.objects.create(table=table, author=author, text=text)
        report_player(reporter=reader, subject=author, table=table, message=message)
