"""The rules of Matador, as frozen values: no clock, database or randomness.

Comments cite the numbered rules in docs/rules.md.

>>> round_ = Round.deal(Rules(), deck_for(secret=bytes(32), salt="abc"))
>>> round_.after(round_.legal_moves[0]).turn != round_.leader
True
"""

from games.rules.books import Book
from games.rules.deal import commitment_for, deck_for, round_secret
from games.rules.errors import (
    FalseRecordError,
    IllegalMoveError,
    RulesError,
    UnreadableError,
    gettext_noop,
)
from games.rules.game import Game
from games.rules.moves import (
    DRAW,
    MAX_MOVE_LENGTH,
    PASS,
    Draw,
    End,
    Move,
    Opening,
    Pass,
    Placement,
    parse_move,
)
from games.rules.options import (
    DUEL_SEATS,
    MOST_SEATS,
    QUICK_ROUNDS,
    DrawRule,
    LeadRule,
    Rules,
    Scoring,
)
from games.rules.record_reader import MAX_RECORD_BYTES, read_record, record_text
from games.rules.records import Record, RecordedRound, verdict
from games.rules.refusals import refusal
from games.rules.round import Ending, Round, RoundResult, Turn, moves_for
from games.rules.scoring import points_for, winner_of
from games.rules.stated_result import check_result
from games.rules.tiles import ALL_TILES, Tile, TileSet, parse_tile
from games.rules.train import Train
from games.rules.view import SeatView

# The public API, stable between releases. The other imports above are for the site's own apps.
__all__ = [
    "ALL_TILES",
    "DRAW",
    "PASS",
    "Book",
    "Draw",
    "DrawRule",
    "End",
    "Ending",
    "FalseRecordError",
    "Game",
    "IllegalMoveError",
    "LeadRule",
    "Move",
    "Opening",
    "Pass",
    "Placement",
    "Record",
    "RecordedRound",
    "Round",
    "RoundResult",
    "Rules",
    "RulesError",
    "Scoring",
    "SeatView",
    "Tile",
    "TileSet",
    "Train",
    "Turn",
    "UnreadableError",
    "commitment_for",
    "deck_for",
    "parse_move",
    "parse_tile",
    "read_record",
    "round_secret",
    "verdict",
]
