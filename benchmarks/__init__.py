"""Benchmarks. Run each from the checkout, as `python -m benchmarks.NAME`."""

# This limits NumPy's threads, which it can do only before NumPy loads.
import games.bots
