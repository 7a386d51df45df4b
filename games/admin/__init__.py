from games.admin import ratings, tables

__all__ = ["ratings", "tables"]
