"""Bots, which choose a move from a SeatView, and the review, which grades one. No Django."""

import os

# Must be set before NumPy loads. On matrices this small, extra threads only waste other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from games.bots.baselines import Bot, greedy, greedy_weight, random_move
from games.bots.endgame import solve
from games.bots.levels import BOTS, Level, beginner, choose_move
from games.bots.positions import margins
from games.bots.reasons import ReasonKind, next_seat, reason
from games.bots.review import Shortfall, accuracy, is_decision, shortfalls
from games.bots.search import real_choices
