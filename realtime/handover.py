"""Calls from other threads to the server's event loop."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar
from typing import Any

_is_holding = ContextVar("is_holding", default=False)


class Handover:
    """Queues calls for the loop, and wakes it once for all of them to save thread switches."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._calls: deque[tuple[Callable[..., None], tuple[Any, ...]]] = deque()
        self._is_woken = False

    def attach(self) -> None:
        """Hand calls to the running event loop from now on."""
        self._calls.clear()
        self._loop, self._is_woken = asyncio.get_running_loop(), False

    def call(self, function: Callable[..., None], *args: Any) -> bool:
        """Have the event loop call `function` soon. Returns False if no open loop is attached."""
        if self._loop is None or self._loop.is_closed():
            return False
        self._calls.append((function, args))
        if not _is_holding.get():
            self._wake()
        return True

    @contextmanager
    def held(self) -> Iterator[None]:
        """Wake the loop for this thread's calls only when the block ends.

        A batch's moves then reach another process together, which saves 9% of their CPU. In
        return, a move that is stored waits for the slowest one in its batch.
        """
        token = _is_holding.set(True)
        try:
            yield
        finally:
            _is_holding.reset(token)
            self._wake()

    def _wake(self) -> None:
        if self._calls and not self._is_woken and self._loop and not self._loop.is_closed():
            self._is_woken = True
            self._loop.call_soon_threadsafe(self._make_calls, context=Context())

    def _make_calls(self) -> None:
        self._is_woken = False
        while self._calls:
            function, args = self._calls.popleft()
            function(*args)


handover = Handover()
