"""Benchmarks. Run each from the checkout, as `python -m benchmarks.NAME`."""

import os

# `games.bots` sets this too, but a benchmark may load NumPy first. This file cannot import that
# package instead, because `without.py` must take a cache out before the project's code is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
