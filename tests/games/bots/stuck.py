"""Ways for a bot to go wrong. Its worker imports them, so they are apart from Django."""

import os
import time


def stuck(level, view, seed):
    time.sleep(2)
    return view.legal_moves[0]


def crashing(level, view, seed):
    os._exit(1)
