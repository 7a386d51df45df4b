"""How a game's result affects its players: ratings, rating trends and conduct strikes."""
