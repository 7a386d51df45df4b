"""Bots and the review. A SeatView goes in, and a move or a grade comes out. No Django."""

import os

# Before NumPy loads. On matrices this small, more threads only spin on other tables' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from games.bots.baselines import Bot, greedy, random_move
from games.bots.levels import BOTS, Level, choose_move

__all__ = ["BOTS", "Bot", "Level", "choose_move", "greedy", "random_move"]
