"""Checks that the `result` stated in a record is possible, given the record's moves."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from games.rules.errors import FalseRecordError, quote
from games.rules.errors import gettext_noop as _
from games.rules.game import Game


class Standing(NamedTuple):
    """A game's status and outcome, with the same keys and values as a record's `result`."""

    status: str
    outcome: str | None = None
    winner: int | None = None
    annulled: bool = False


def check_result(stated: Mapping[str, Any], game: Game) -> None:
    """Raise FalseRecordError if the game cannot have had the stated result.

    Missing keys are not checked. Forfeits do not show in the moves, so `forfeited` is trusted.
    """
    scores = list(game.scores)
    if stated.get("scores", scores) != scores:
        raise FalseRecordError(
            _("The result gives the scores as %(stated)s, but the moves give %(scores)s."),
            stated=quote(stated["scores"]),
            scores=scores,
        )
    forfeited = stated.get("forfeited", [])
    leavers = set(forfeited) & set(range(game.rules.players))
    possible = list(_possible_standings(game, leavers))
    if len(leavers) != len(forfeited) or not possible:
        raise FalseRecordError(
            _("The seats %(seats)s cannot have forfeited this game."), seats=quote(forfeited)
        )
    for key in filter(stated.__contains__, Standing._fields):
        allowed = dict.fromkeys(json.dumps(getattr(standing, key)) for standing in possible)
        possible = [standing for standing in possible if getattr(standing, key) == stated[key]]
        if not possible:
            raise FalseRecordError(
                _(
                    'The result\'s "%(key)s" does not fit the moves and the rest of the result,'
                    " which allow only %(allowed)s."
                ),
                key=key,
                allowed=" / ".join(allowed),
            )


def _possible_standings(game: Game, leavers: set[int]) -> Iterator[Standing]:
    rules = game.rules
    sides = [side for side in range(rules.sides) if not leavers.issuperset(rules.seats_of(side))]
    if game.winner is None and len(sides) > 1:
        yield from _standings_without_winner(game, leavers)
    outcomes = ["forfeit"] if leavers and game.rounds else []
    if game.winner is not None:
        # A side that everyone has left cannot win, even if its stand-in reached the target.
        sides = sorted(sides, key=lambda side: -game.scores[side])[:1]
        outcomes.insert(0, "target")
    # If nobody reached the target, any side that stayed may win, since the leaders may be bots.
    for outcome in outcomes:
        for side in sides:
            yield Standing("finished", outcome, side)
            yield Standing("finished", outcome, side, annulled=True)


def _standings_without_winner(game: Game, leavers: set[int]) -> Iterator[Standing]:
    in_a_round = bool(game.rounds) and not game.round.ended
    undealt = not game.rounds and not leavers
    if undealt:
        yield Standing("waiting")
        yield Standing("aborted", "cancelled")
    # A live game's export leaves out the round under way, whose secret would show every hand.
    if not in_a_round:
        yield Standing("playing")
    if undealt or in_a_round:
        yield Standing("aborted", "no_show")
    if undealt or game.rounds:
        yield Standing("aborted", "expired")
        yield Standing("aborted", "moderated")
