from games.admin import cases, ratings, tables

__all__ = ["cases", "ratings", "tables"]
