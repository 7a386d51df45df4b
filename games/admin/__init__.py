from games.admin import chat, ratings, tables

__all__ = ["chat", "ratings", "tables"]
