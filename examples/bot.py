"""A Matador bot that needs only Python. Give it the token of a new account.

    MATADOR_TOKEN=mat_… python examples/bot.py http://127.0.0.1:8000

It makes the account a bot's for good, finishes any games that it left, answers any challenges, and
plays the site's Casual bot once. With `--stay` after the address, it stays online instead, accepts
every challenge, and plays all those games at once until you stop it.
"""

import json
import os
import secrets
import sys
import time
from http import HTTPStatus
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SITE = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"
HEADERS = {"Authorization": f"Bearer {os.environ.get('MATADOR_TOKEN', '')}"}
PROXY_AND_SITE_BUSY = (502, 503, 504)


def call(path: str, body: dict[str, Any] | None = None, *, may_fail: bool = False) -> Any:
    """GET a path, or POST `body` to it. A refusal ends the program, unless the call `may_fail`."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SITE}/api/v1/{path}", data, HEADERS | {"Content-Type": "application/json"})  # noqa: S310
    try:
        with urlopen(request, timeout=40) as answer:  # noqa: S310
            return json.load(answer)
    except HTTPError as error:
        if error.code in {HTTPStatus.TOO_MANY_REQUESTS, *PROXY_AND_SITE_BUSY}:
            time.sleep(int(error.headers.get("Retry-After", 5)))
            return call(path, body, may_fail=may_fail)
        # A request that was right when it was chosen can be too late when it arrives.
        is_harmless = may_fail and error.code in {HTTPStatus.CONFLICT, HTTPStatus.FORBIDDEN}
        return None if is_harmless else sys.exit(json.load(error)["message"])


def choose(view: dict[str, Any]) -> str:
    """Choose the move that gets rid of the most pips. Your own ideas go here."""
    return str(max(view["legal_moves"], key=lambda move: sum(int(c) for c in move if c.isdigit())))


def move(view: dict[str, Any]) -> Any:
    chosen = {"move": choose(view), "version": view["version"]}
    return call(f"tables/{view['code']}/moves", chosen, may_fail=True)


def accept(challenge: dict[str, Any]) -> Any:
    """Accept a challenge, and return the table. One that cannot be accepted is turned down."""
    table = f"tables/{challenge['code']}"
    if not (view := call(f"{table}/sit", {"salt": secrets.token_hex(16)}, may_fail=True)):
        call(f"{table}/decline", {}, may_fail=True)
    return view


def play(view: dict[str, Any]) -> None:
    table = f"tables/{view['code']}"
    while view["status"] in {"waiting", "playing"}:
        if view["legal_moves"]:
            view = move(view) or call(table)
        else:
            view = call(f"{table}?after={view['version']}")
    result = "won" if view["winner"] == view["seat"] else "did not win"
    print(f"{SITE}/t/{view['code']}/: {result}, {view['scores']}")


def stay() -> None:
    while True:
        try:
            pending = call("me/pending")
            for challenge in pending["challenges"]:
                accept(challenge)
            for view in pending["turns"]:
                move(view)
        except (OSError, json.JSONDecodeError) as error:
            print(f"The site did not answer: {error}", file=sys.stderr)
            time.sleep(2)


def play_a_while() -> None:
    for game in call("me/games"):
        if game["status"] == "playing":
            play(call(f"tables/{game['code']}"))
    for challenge in call("me/challenges"):
        if accepted := accept(challenge):
            play(accepted)
    options = {"bots": 1, "level": "casual", "round_limit": 3, "rated": True}
    play(call("tables", options | {"salt": secrets.token_hex(16)}))


if __name__ == "__main__":
    call("me/bot", {})
    if "--stay" in sys.argv[2:]:
        stay()
    else:
        play_a_while()
