"""Grandmaster's networks, which see each tile. docs/training.md says how they are made."""
