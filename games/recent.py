"""A bounded memory of what was stored last, which threads can share."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self._size = size
        self._items: OrderedDict[Hashable, T] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        return self._items.get(key)

    def take(self, key: Hashable) -> T | None:
        """Only one of several callers gets it."""
        return self._items.pop(key, None)

    def put(self, key: Hashable, value: T) -> None:
        self._items[key] = value
        if len(self._items) > self._size:
            self._items.popitem(last=False)
