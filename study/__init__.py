"""Looking at a game after it has ended, or outside any game: replays, reviews and the lesson."""
