"""The rooms of `realtime.presence` that the game uses, and the topics of `realtime.news`."""

LOBBY = "lobby"


def table_room(code: str) -> str:
    return f"table.{code}"


def seats_of(player_id: int | None) -> str:
    """The topic of where a player is seated, and from whom they are kept."""
    return f"seats.{player_id}"


def lately_at(code: str) -> str:
    """Who has had a table with no clock open within `GONE_LIMIT`."""
    return f"lately.{code}"
