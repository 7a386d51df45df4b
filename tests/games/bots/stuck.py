"""Bots that hang or crash. A worker process imports this module, so it must not need Django."""

import os
import time


def stuck(level, view, seed):
    time.sleep(2)
    return view.legal_moves[0]


def crashing(level, view, seed):
    os._exit(1)


def dying_once(mark):
    """Kill the worker the first time, and answer the next time."""
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return "answered"
