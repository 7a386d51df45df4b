"""A round that a person typed in, as they saw it at a real table. It does not use Django.

The person is seat 0. They give their hand as it was dealt, who led, and the moves. Only their own
draws name a tile, as in `draw:4-5`. So a typed round gives SeatViews, and no hidden hands.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from games.bots import is_possible
from games.rules import (
    DRAW,
    PASS,
    Draw,
    DrawRule,
    IllegalMoveError,
    Move,
    Opening,
    Pass,
    Placement,
    Rules,
    RulesError,
    SeatView,
    Tile,
    Train,
    Turn,
    moves_for,
    parse_move,
    parse_tile,
    refusal,
)
from games.rules import gettext_noop as _

ME = 0

_HALVES = re.compile(r"(\d) *[-|/:\u2010-\u2015\u2212] *(\d)")
_LOOSE_END = re.compile(r"\b([lr]) +(?=\d)")
_NAMED_DRAW = re.compile(r"draw *[:(] *(?=\d)")
_BETWEEN_WORDS = re.compile(r"(?:(?<!\S)\d+[.)]|(?<!draw):|[\s,;.()\[\]])+")


def words_of(text: str) -> list[str]:
    """The tiles or moves in a text, however they were separated, numbered or punctuated.

    >>> words_of("1. 2|3,  2. l 5 \N{EN DASH} 2; DRAW:4-5")
    ['2-3', 'l5-2', 'draw:4-5']
    """
    text = _HALVES.sub(r"\1-\2", unicodedata.normalize("NFKC", text).lower())
    text = _NAMED_DRAW.sub("draw:", _LOOSE_END.sub(r"\1", text))
    return _BETWEEN_WORDS.sub(" ", text).split()


@dataclass(frozen=True)
class TypedRound:
    views: list[SeatView]
    """The view at the deal, and after each move that could be made."""
    moves: list[str]
    """Those moves, in the notation of the address."""
    error: RulesError | None = None
    """Why the next move that was typed cannot be made."""
    awaits_tile: bool = False
    """Whether the text ends with a draw of the person's own, whose tile is still to be named."""

    @classmethod
    def read(cls, start: SeatView, text: str) -> "TypedRound":
        views, moves, words = [start], list[str](), iter(words_of(text))
        error, awaits_tile = None, False
        try:
            for word in words:
                name, _colon, named_tile = word.partition(":")
                move = _move(views[-1], name)
                is_own_draw = (move, views[-1].turn) == (DRAW, ME)
                if named_tile and not is_own_draw:
                    raise IllegalMoveError(_("Only your own draws name their tile."))
                drawn = _drawn(views[-1], named_tile or next(words, "")) if is_own_draw else None
                if awaits_tile := is_own_draw and drawn is None:
                    break
                views.append(_after(views[-1], move, drawn))
                moves.append(f"{move}:{drawn}" if drawn else str(move))
        except RulesError as found:
            error = found
        if is_possible(views[-1]):
            return cls(views, moves, error, awaits_tile)
        # A round that has become impossible stays so, which lets the first such move be bisected.
        first = bisect_left(views, True, lo=1, key=lambda view: not is_possible(view))
        return cls(views[:first], moves[: first - 1], _why_impossible(views[first]))


def dealt_view(rules: Rules, hand: Sequence[Tile], leader: int) -> SeatView:
    dealt = tuple(sorted(hand))
    view = SeatView(
        rules=rules,
        seat=ME,
        round_number=1,
        leader=leader,
        turn=leader,
        train=Train.empty(rules),
        hand=dealt,
        hand_sizes=(rules.hand_size,) * rules.players,
        boneyard_size=len(rules.set.tiles) - rules.players * rules.hand_size,
        history=(),
        legal_moves=(),
        results=(),
        scores=(0,) * rules.sides,
        dealt=dealt,
    )
    return _with_legal_moves(view)


def others_moves(view: SeatView) -> list[Move]:
    """Each move that another seat might make, going only by the train and the unseen tiles."""
    plays: list[Move] = [move for tile in view.unseen for move in view.train.placements(tile)]
    return [DRAW if view.tiles_to_draw else PASS, *plays] if view.history else plays


def _move(view: SeatView, word: str) -> Move:
    """The move that a word names, if it may be made now. A tile that fits one way needs no end."""
    move = parse_move(word)
    if view.turn is None:
        raise IllegalMoveError(_("The round is over."))
    legal = view.legal_moves if view.turn == ME else tuple(others_moves(view))
    if isinstance(move, Opening | Placement):
        if view.turn != ME or move.tile not in view.hand:
            _check_is_unseen(view, move.tile)
        ways = [way for way in view.train.placements(move.tile) if way in legal]
        if not view.train.placements(move.tile):
            raise IllegalMoveError(_("%(tile)s fits neither end."), tile=move.tile)
        if isinstance(move, Opening) and ways:
            move = _only_way(view, ways)
    if move in legal:
        return move
    if view.turn != ME and move == PASS and DRAW in legal:
        raise IllegalMoveError(_("Nobody can pass while there are tiles to draw."))
    raise refusal(
        move,
        train=view.train,
        hand=view.hand if view.turn == ME else view.unseen,
        legal=legal,
        boneyard=view.boneyard_size,
        reserve=view.rules.reserve,
    )


def _only_way(view: SeatView, ways: list[Opening | Placement]) -> Move:
    if not view.train.is_one_choice(ways):
        reason = _(
            "%(tile)s can be played in several ways. Give its end, and then the half that touches"
            " first: %(ways)s."
        )
        raise IllegalMoveError(reason, tile=ways[0].tile, ways=", ".join(map(str, ways)))
    return ways[0]


def _drawn(view: SeatView, word: str) -> Tile | None:
    """The tile that is named for the person's own draw, or None if the text ends before it."""
    if not word:
        return None
    try:
        tile = parse_tile(word)
    except RulesError as error:
        reason = _("Your own draw must name the tile that you drew, like draw:4-5.")
        raise IllegalMoveError(reason) from error
    _check_is_unseen(view, tile)
    return tile


def _check_is_unseen(view: SeatView, tile: Tile) -> None:
    if tile in view.hand:
        raise IllegalMoveError(_("%(tile)s is in your own hand."), tile=tile)
    if tile in view.train.tiles:
        raise IllegalMoveError(_("%(tile)s has been played already."), tile=tile)
    if tile not in view.unseen:
        reason = _("A set of %(tiles)d tiles has no %(tile)s.")
        raise IllegalMoveError(reason, tiles=len(view.rules.set.tiles), tile=tile)


def _after(view: SeatView, move: Move, drawn: Tile | None) -> SeatView:
    seat, rules, sizes = view.turn or 0, view.rules, list(view.hand_sizes)
    hand, train, turn = view.hand, view.train, (seat + 1) % rules.players
    if isinstance(move, Draw):
        sizes[seat] += 1
        hand += (drawn,) if drawn else ()
        turn = seat if rules.draw == DrawRule.UNTIL_PLAYABLE else turn
    elif not isinstance(move, Pass):
        sizes[seat] -= 1
        hand, train = tuple(tile for tile in hand if tile != move.tile), train.after(move)
    after = replace(
        view,
        turn=turn,
        train=train,
        hand=hand,
        hand_sizes=tuple(sizes),
        boneyard_size=view.boneyard_size - isinstance(move, Draw),
        history=(*view.history, Turn(seat, move)),
    )
    return _with_legal_moves(replace(after, turn=None) if _is_over(after) else after)


def _is_over(view: SeatView) -> bool:
    """Whether the round has ended, by rule 8, as far as the person can tell."""
    if not all(view.hand_sizes):
        return True
    if view.tiles_to_draw or not view.train.fitting.isdisjoint(view.hand):
        return False
    # An unseen tile that fits may lie in the reserve. Then it takes passes to show the block.
    passes = takewhile(lambda turn: turn.move == PASS, reversed(view.history))
    have_all_passed = len({ME, *(turn.seat for turn in passes)}) == view.rules.players
    is_reserved = have_all_passed and view.rules.reserve > 0
    return is_reserved or view.train.fitting.isdisjoint(view.unseen)


def _with_legal_moves(view: SeatView) -> SeatView:
    if view.turn != ME:
        return replace(view, legal_moves=())
    legal = moves_for(view.hand, view.train, view.rules, can_draw=view.tiles_to_draw > 0)
    return replace(view, legal_moves=legal)


def _why_impossible(view: SeatView) -> RulesError:
    """Why no deal fits the last move of a view, though one fits all the moves before it."""
    seat, move = view.history[-1]
    if isinstance(move, Opening | Placement):
        reason = _("That player cannot hold %(tile)s, going by the lead and their earlier turns.")
        return IllegalMoveError(reason, tile=move.tile)
    if seat == ME:
        reason = _("Another player must hold %(tile)s, so you cannot have drawn it.")
        return IllegalMoveError(reason, tile=view.hand[-1])
    return IllegalMoveError(_("That player must hold a tile that fits, and so had to play it."))
