"""Learning the game: the study page, the analysis board, the course, and the check of a deal."""
