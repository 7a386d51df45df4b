"""Learning from games: replays, reviews, deal checks, and the lesson for beginners."""
