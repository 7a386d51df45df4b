"""A reason as a sentence, with its figures."""

import math
from collections.abc import Callable, Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.bots import Reason, ReasonKind, fitting_after
from games.presenters import words
from games.rules import DRAW, DUEL_SEATS, Move, Opening, Placement, SeatView, parse_move


def sentence(view: SeatView, reason: Reason, names: Sequence[str]) -> str:
    """A reason in words. "You" is the seat whose view this is."""
    if reason.kind is ReasonKind.ONLY:
        return _("There is no real choice here.")
    if reason.kind is ReasonKind.CLOSE:
        return _("It is a close choice: no one thing clearly sets this move apart.")
    better, worse = parse_move(reason.better), parse_move(reason.worse)
    fitting = fitting_after(view, better)
    say, line = _wording(reason.kind, view, worse, fitting)
    return line % {
        "better": _short_name(view, better),
        "worse": _short_name(view, worse),
        "one": say(reason.after_better),
        "other": say(reason.after_worse),
        "count": fitting,
        "name": names[((view.seat or 0) + 1) % view.rules.players],
    }


def _wording(
    kind: ReasonKind, view: SeatView, worse: Move, fitting: int
) -> tuple[Callable[[float], str], str]:
    if kind is ReasonKind.FEW_FIT and not fitting:
        return _times_in_ten, _(
            "After %(better)s, no unseen tile fits, so %(name)s is stuck. After %(worse)s, that"
            " happens %(other)s."
        )
    if kind is ReasonKind.FEW_FIT:
        return _times_in_ten, ngettext(
            "After %(better)s, only %(count)d unseen tile fits, so %(name)s is stuck %(one)s."
            " After %(worse)s, %(other)s.",
            "After %(better)s, only %(count)d unseen tiles fit, so %(name)s is stuck %(one)s."
            " After %(worse)s, %(other)s.",
            fitting,
        )
    if kind is ReasonKind.THEIR_PIPS and view.rules.sides > DUEL_SEATS:
        return _pips, _(
            "After %(better)s, the other players end the round holding %(one)s in all, on average."
            " After %(worse)s, %(other)s."
        )
    if kind is ReasonKind.HEAVIER and worse == DRAW:
        return _pips, _("With %(better)s you shed %(one)s, where a draw would add a tile.")
    say, line = _SENTENCES[kind]
    return say, _(line)


def _short_name(view: SeatView, move: Move) -> str:
    """A move's tile, with the ends that it leaves if the tile could leave others."""
    if not isinstance(move, Opening | Placement):
        return _("a draw")
    if view.train.is_one_choice(view.train.placements(move.tile)):
        return str(move.tile)
    return _("%(tile)s (leaving %(ends)s)") % {"tile": move.tile, "ends": ends_after(view, move)}


def ends_after(view: SeatView, move: Opening | Placement) -> str:
    return words.listed("/".join(map(words.half_name, end)) for end in view.train.after(move).shown)


def _whole(figure: float) -> int:
    """Round halves up, so that two figures that are 1 apart never round to the same number."""
    return math.floor(round(figure, 6) + 1 / 2)


def _times_in_ten(figure: float) -> str:
    times = _whole(10 * figure)
    return ngettext("%(count)d time in 10", "%(count)d times in 10", times) % {"count": times}


def tenths(figure: float) -> str:
    return number_format(round(figure, 1), 1)


def _pips(figure: float) -> str:
    pips = _whole(figure)
    return ngettext("%(count)d pip", "%(count)d pips", pips) % {"count": pips}


def _tiles(figure: float) -> str:
    tiles = _whole(figure)
    return ngettext("%(count)d tile", "%(count)d tiles", tiles) % {"count": tiles}


def _matadors(figure: float) -> str:
    if not (kept := _whole(figure)):
        return _("no matador")
    return ngettext("%(count)d matador", "%(count)d matadors", kept) % {"count": kept}


def _outcome(figure: float) -> str:
    if not figure:
        return _("ties the round")
    line = _("wins the round by %(points)d") if figure > 0 else _("loses the round by %(points)d")
    return line % {"points": abs(figure)}


_SENTENCES: dict[ReasonKind, tuple[Callable[[float], str], str]] = {
    ReasonKind.LACKED: (
        _times_in_ten,
        gettext_noop(
            "Going by the play so far, %(name)s is stuck %(one)s after %(better)s. After %(worse)s,"
            " %(other)s."
        ),
    ),
    ReasonKind.KEEPS_A_PLAY: (
        _times_in_ten,
        gettext_noop(
            "After %(better)s, you can play on your next turn %(one)s. After %(worse)s, %(other)s."
        ),
    ),
    ReasonKind.HELPS_PARTNER: (
        _times_in_ten,
        gettext_noop(
            "After %(better)s, your partner can play on their next turn %(one)s. After %(worse)s,"
            " %(other)s."
        ),
    ),
    ReasonKind.BLOCKS: (
        _times_in_ten,
        gettext_noop(
            "After %(better)s, the round blocks %(one)s, and you win most of those blocks. After"
            " %(worse)s, it blocks %(other)s."
        ),
    ),
    ReasonKind.AVOIDS_BLOCK: (
        _times_in_ten,
        gettext_noop(
            "After %(worse)s, the round blocks %(other)s, and you lose most of those blocks. After"
            " %(better)s, it blocks %(one)s."
        ),
    ),
    ReasonKind.SHEDS: (
        _pips,
        gettext_noop(
            "After %(better)s, you end the round holding %(one)s on average. After the lighter"
            " %(worse)s, %(other)s."
        ),
    ),
    ReasonKind.HEAVIER: (
        _pips,
        gettext_noop("With %(better)s you shed %(one)s. With %(worse)s, %(other)s."),
    ),
    ReasonKind.OWN_PIPS: (
        _pips,
        gettext_noop(
            "After %(better)s, your side ends the round holding %(one)s on average."
            " After %(worse)s, %(other)s."
        ),
    ),
    ReasonKind.THEIR_PIPS: (
        _pips,
        gettext_noop(
            "After %(better)s, the other side ends the round holding %(one)s on average."
            " After %(worse)s, %(other)s."
        ),
    ),
    ReasonKind.FEWER_FIT: (
        _tiles,
        gettext_noop(
            "After %(better)s, %(name)s has at most %(one)s to answer with. After %(worse)s, up to"
            " %(other)s."
        ),
    ),
    ReasonKind.MORE_FIT: (
        _tiles,
        gettext_noop(
            "After %(better)s, you still have %(one)s to play on the ends. After %(worse)s, you"
            " have %(other)s."
        ),
    ),
    ReasonKind.KEEPS_MATADOR: (
        _matadors,
        gettext_noop(
            "After %(better)s, you still hold %(one)s for when nothing else fits. After %(worse)s,"
            " you hold %(other)s."
        ),
    ),
    ReasonKind.MANY_DRAWS: (
        tenths,
        gettext_noop(
            "After %(better)s, %(name)s draws %(one)s tiles on average before playing. After"
            " %(worse)s, the average is %(other)s."
        ),
    ),
    ReasonKind.SOLVED: (
        _outcome,
        gettext_noop("With best play on both sides, %(better)s %(one)s, and %(worse)s %(other)s."),
    ),
}
"""For each kind of reason: how its two figures are said, and the sentence that they go in."""
