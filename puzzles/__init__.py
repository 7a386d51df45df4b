"""Endgames with one winning move: the daily puzzle, training, and their ratings."""
