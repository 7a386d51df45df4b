"""Away from a live table: the lesson, replays, reviews, retries and the check of a deal."""
