"""Bots, which choose a move from a SeatView, and the analysis, which rates each move. No Django."""

import os

# Must be set before NumPy loads. On matrices this small, extra threads only waste other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from games.bots.analysis import (
    SMALLEST_LOSS,
    Analysis,
    Rated,
    Shortfall,
    accuracy,
    analyse,
    best_first,
    is_decision,
)
from games.bots.baselines import Bot, greedy, greedy_weight, random_move
from games.bots.endgame import solve
from games.bots.hindsight import chances_through
from games.bots.levels import BOTS, Level, beginner, choose_move
from games.bots.positions import margins
from games.bots.reasons import Reason, ReasonKind
from games.bots.search import fitting_after, real_choices
from games.bots.whereabouts import Whereabouts, is_possible, whereabouts
