"""The rooms of `realtime.presence` that the game uses."""

SEEKING = "seeking"


def table_room(code: str) -> str:
    return f"table.{code}"
