"""The server's check of a record."""

import json
from typing import NamedTuple

from games.rules import FalseRecordError, read_record


class ServerCheck(NamedTuple):
    text: str
    """The record, for the browser to check for itself."""
    fault: str = ""
    rounds: int = 0


def server_check(data: bytes) -> ServerCheck:
    text = data.decode(json.detect_encoding(data), errors="replace")
    try:
        game = read_record(data).replay()
    except FalseRecordError as error:
        return ServerCheck(text, fault=str(error))
    return ServerCheck(text, rounds=len(game.rounds))
