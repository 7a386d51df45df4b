"""The rooms of `realtime.presence` that the game uses, and the topics of `realtime.news`."""

LOBBY = "lobby"


def table_room(code: str) -> str:
    return f"table.{code}"


def looking_at(code: str) -> str:
    """Who has a table in view, or has just pressed something at it, before its clock starts."""
    return f"looking.{code}"


def seats_of(player_id: int | None) -> str:
    """The topic of where a player is seated, and from whom they are kept."""
    return f"seats.{player_id}"


def lately_at(code: str) -> str:
    """Who has had a table with no clock open within `GONE_LIMIT`."""
    return f"lately.{code}"


def saw_deal(code: str) -> str:
    """Who has lately had a game with a clock in view. It matters only until their first move."""
    return f"saw.{code}"
