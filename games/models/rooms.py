"""The rooms of `realtime.presence` that the game uses, and the topics of `realtime.news`."""

SEEKING = "seeking"
LOBBY = "lobby"


def table_room(code: str) -> str:
    return f"table.{code}"


def seats_of(player_id: int | None) -> str:
    """The topic of where a player is seated or seeking, and from whom they are kept."""
    return f"seats.{player_id}"
