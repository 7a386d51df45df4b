"""Limits that guard the site against abuse. Each is well above what real play needs."""

OPEN_TABLES = 60
"""How many unfinished tables a player may sit at. Live and slow tables are counted separately."""
OPEN_CHALLENGES = 20

# These two limits apply per server process, and never keep a player from their own table.
SPECTATORS = 300
"""The most spectators at one table."""
ONLOOKERS = 3000
"""The most spectators and lobby tabs, counted together."""
