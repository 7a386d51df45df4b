"""Users and guests. Knows nothing of games."""
