"""What the templates draw for the lesson, replays, reviews, retries and the check of a deal."""
