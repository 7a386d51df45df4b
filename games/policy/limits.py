"""What one player may ask of the game. Each is well above real play."""

OPEN_TABLES = 60
"""Live ones, and as many slow ones."""
OPEN_CHALLENGES = 20

# For each process. Neither ever keeps out a player who has a seat at the table.
SPECTATORS = 300
"""At one table."""
ONLOOKERS = 3000
"""Spectators and lobby tabs together."""
