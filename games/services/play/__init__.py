"""A game under way: moves, forfeits, chat, its ending, and how each is committed and announced."""
