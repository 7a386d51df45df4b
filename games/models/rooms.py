"""The rooms of `realtime.presence` that the game uses, and the topics of `realtime.stamps`."""

LOBBY = "lobby"


def table_room(code: str) -> str:
    return f"table.{code}"


def looking_room(code: str) -> str:
    """Who has a table in view, or has just pressed something at it, before its clock starts."""
    return f"looking.{code}"


def seats_topic(player_id: int | None) -> str:
    """The topic of where a player is seated, and from whom they are kept."""
    return f"seats.{player_id}"


def recent_visitors_room(code: str) -> str:
    """Who has had a table with no clock open within `GONE_LIMIT`."""
    return f"lately.{code}"


def saw_deal_room(code: str) -> str:
    """Who has lately had a game with a clock in view. It matters only until their first move."""
    return f"saw.{code}"
