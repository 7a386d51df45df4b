from games.admin import chat, faults, ratings, tables

__all__ = ["chat", "faults", "ratings", "tables"]
