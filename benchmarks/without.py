"""`python -m benchmarks.without SHORTCUT PORT` runs `serve` with one shortcut taken out.

A shortcut is one of the keys of `PLAIN_WAYS`, or else the name of a function that has a cache.
"""

import functools
import os
import sys
from collections import UserDict
from collections.abc import Callable
from importlib import import_module
from typing import Any

import django
from django.core.management import call_command

PLAIN_WAYS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "_store_move": (
        "games.services.play.commits",
        lambda commits: lambda table: commits._store(table, commits.MOVE_FIELDS),
    ),
    "_send_text": (
        "matador_site.server.daphne",
        lambda _module: lambda socket, text: socket.serverSend(text),
    ),
    "_tables": ("games.services.play.memory", lambda _module: KeepsNothing()),
    "_spectators_screens": ("games.presenters.table.screen", lambda _module: KeepsNothing()),
    "_replayed": ("games.models.transcript", lambda _module: KeepsNothing()),
}
"""For each shortcut: its module, and a function that makes the slower replacement."""


class KeepsNothing(UserDict[Any, Any]):
    def __setitem__(self, key: Any, value: Any) -> None:
        pass


def take_out_cache(name: str) -> list[object]:
    """Stop `functools` from caching the function `name`.

    Return a list, to which the function is added once it is defined.
    """
    real, found = functools.lru_cache, []

    def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
        def decorate(function: Any) -> Any:
            if getattr(function, "__name__", "") != name:
                return real(maxsize, typed)(function)
            found.append(plain := getattr(function, "__wrapped__", None))
            # A per-language cache passes the language first, but the wrapped function does not take
            # it.
            return (
                (lambda _language, *args, **kwargs: plain(*args, **kwargs)) if plain else function
            )

        return lru_cache()(maxsize) if callable(maxsize) else decorate

    functools.lru_cache, functools.cache = lru_cache, lru_cache(None)
    return found


def main(name: str, port: str) -> None:
    found = take_out_cache(name)
    os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
    django.setup()
    if name in PLAIN_WAYS:
        module = import_module(PLAIN_WAYS[name][0])
        found.append(getattr(module, name))
        setattr(module, name, PLAIN_WAYS[name][1](module))
    call_command("serve", "--port", port)
    if name != "nothing" and not found:
        sys.exit(f"No shortcut is called {name}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
