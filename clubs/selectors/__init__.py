"""Read-only queries about clubs. Nothing here writes to the database."""
