"""Names for the game's `realtime.presence` rooms and `realtime.stamps` topics."""

LOBBY = "lobby"


def table_room(code: str) -> str:
    return f"table.{code}"


def looking_room(code: str) -> str:
    """The room of players who are looking at a table, or just used it, before its clock starts."""
    return f"looking.{code}"


def seats_topic(player_id: int | None) -> str:
    """The topic that changes when a player's seats, blocks or follows change."""
    return f"seats.{player_id}"


def recent_visitors_room(code: str) -> str:
    """The room of players who had this untimed table open within the last `GONE_LIMIT`."""
    return f"lately.{code}"


def saw_deal_room(code: str) -> str:
    """The room of players who recently saw this timed game. It matters until their first move."""
    return f"saw.{code}"
