"""Recognising a typed name as someone whom a club already knows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from accounts.spelling import tidy, unaccented
from clubs.roster import name_key

T = TypeVar("T")

LEAST_LIKENESS = 80
"""How alike two names must be, out of 100, for one to be offered as the other misspelt."""
MOST_OFFERED = 3
_LATIN_OR_GREEK = re.compile("[\u00c0-\u03ff\u1e00-\u1fff]+")


def loose_key(name: str) -> str:
    """A key that ignores accents as well as case. In other scripts, a mark makes another name.

    >>> loose_key("JOSÉ O’Neil") == loose_key("Jose O'Neil"), loose_key("かず") == loose_key("かす")
    (True, False)
    """
    return _LATIN_OR_GREEK.sub(lambda found: unaccented(found[0]), name_key(tidy(name)))


def told_apart(names: Iterable[str]) -> list[str]:
    """The names in one list that differ from another only in accents, and so are different people.

    >>> told_apart(["Peña", "Ann", "Pena", "ann"])
    ['Peña', 'Pena']
    """
    spellings = {name_key(name): name for name in names}.values()
    times = Counter(map(loose_key, spellings))
    return [name for name in spellings if times[loose_key(name)] > 1]


class Known(Generic[T]):
    """A club's people, each of whom has their name as their `str`.

    >>> known = Known(["José Muñoz", "Ann Lee", "Peña", "Pena"])
    >>> known.same("jose munoz"), known.same("peña"), known.same("Péna")
    (['José Muñoz'], ['Peña'], ['Peña', 'Pena'])
    >>> known.same("Anne Lee"), known.similar("Anne Lee"), known.similar("Lee, Ann")
    ([], ['Ann Lee'], ['Ann Lee'])
    """

    def __init__(self, people: Iterable[T]) -> None:
        self._by_key = defaultdict[str, list[T]](list)
        for person in people:
            self.add(person)

    def add(self, person: T) -> None:
        self._by_key[loose_key(str(person))].append(person)

    def same(self, name: str) -> list[T]:
        """The first person with this very name, or else all whose names differ only in accents."""
        alike = self._by_key.get(loose_key(name), [])
        return [one for one in alike if name_key(str(one)) == name_key(name)][:1] or list(alike)

    def similar(self, name: str) -> list[T]:
        """The people whom this name may mean, the likeliest first."""
        from rapidfuzz import fuzz, process, utils  # noqa: PLC0415

        found = process.extract(
            loose_key(name),
            self._by_key.keys(),
            scorer=fuzz.token_set_ratio,
            processor=utils.default_process,
            limit=MOST_OFFERED,
            score_cutoff=LEAST_LIKENESS,
        )
        keys = dict.fromkeys([loose_key(name), *(key for key, _score, _place in found)])
        return [person for key in keys for person in self._by_key.get(key, ())]
