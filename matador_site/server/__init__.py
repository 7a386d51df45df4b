"""The server process that `serve` runs, and the limits that protect it."""
