"""Deciding whom each typed name means: someone that the club knows, or someone new."""

from collections.abc import Iterable, Mapping, Sequence

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.known import Known
from clubs.models import Club, Person
from clubs.models.clubs import NAME_LENGTH
from clubs.refusals import Refusal
from clubs.roster import Names, name_key
from clubs.services.changes import changing_club

MOST_PEOPLE = 2000

Chosen = Mapping[str, int | None]
"""For each name that a director was asked about, the id of the person meant, or None if new."""


class Naming:
    """Turns the names of one list into people. A new person is not saved yet."""

    def __init__(self, club: Club, director: User, chosen: Chosen | None = None) -> None:
        self.club, self.director, self.chosen = club, director, chosen or {}
        # A typed name comes before an account that goes by the same name.
        people = club.people.select_related("player").order_by("-name", "pk")
        self._people = {person.pk: person for person in people}
        self._stored = Known(self._people.values())
        # This one also learns the new names of the list, so that a name cannot be added twice.
        self._known = Known(self._people.values())

    def person(self, name: str) -> Person:
        check_length(name)
        same = self._known.same(name)
        if name in self.chosen and not _is_called(same, name):
            if (pk := self.chosen[name]) and pk not in self._people:
                raise RefusedError(Refusal.NO_PERSON)
            same = [self._people[pk]] if pk else []
        if same[1:]:
            raise RefusedError(Refusal.SEVERAL_PEOPLE, name=name, people=", ".join(map(str, same)))
        if same:
            return same[0]
        self._known.add(new := Person(club=self.club, name=name, written_by=self.director))
        return new

    def doubt(self, name: str) -> tuple[list[Person], int | None] | None:
        """The stored people whom a name may mean, and the id to take. None if there is no doubt."""
        if len(name) > NAME_LENGTH or _is_called(same := self._stored.same(name), name):
            return None
        similar, listed = self._stored.similar(name), self._known.same(name)
        if not (similar or name in self.chosen or (listed and not _is_called(listed, name))):
            return None
        return similar, self.chosen.get(name, same[0].pk if same else None)


def _is_called(people: Sequence[Person], name: str) -> bool:
    return any(name_key(str(person)) == name_key(name) for person in people)


def check_length(name: str) -> None:
    if len(name) > NAME_LENGTH:
        raise RefusedError(Refusal.LONG_NAME, name=name[:NAME_LENGTH], limit=NAME_LENGTH)


def identity(person: Person) -> int | str:
    """What tells two people apart, even before they are saved."""
    return person.pk or name_key(str(person))


def store_people(club: Club, people: Iterable[Person]) -> None:
    """Save those who are new, and bring back any who had retired. Hold the club's lock for this."""
    people = list(people)
    new = [person for person in people if not person.pk]
    if any(person.name for person in new) and club.people.count() + len(new) > MOST_PEOPLE:
        raise RefusedError(Refusal.TOO_MANY_PEOPLE, limit=MOST_PEOPLE)
    Person.objects.bulk_create(new)
    club.people.filter(pk__in=[one.pk for one in people if one.is_retired]).update(is_retired=False)


def newcomers_for(listed: Sequence[Names], naming: Naming) -> list[Person | RefusedError]:
    """For each line of a list, the person that it would add to the club, or why it adds nobody."""
    found: list[Person | RefusedError] = []
    above = set[int | str]()
    for name in map(" ".join, listed):
        try:
            person = naming.person(name)
            if person.pk:
                raise RefusedError(Refusal.ALREADY_KNOWN, name=str(person))
            if identity(person) in above:
                raise RefusedError(Refusal.REPEATED_NAME, name=name)
            above.add(identity(person))
            found.append(person)
        except RefusedError as refusal:
            found.append(refusal)
    return found


def add_people(
    *, club: Club, director: User, listed: Sequence[Names], chosen: Chosen | None = None
) -> None:
    """Add everyone in a list to a club's people, or nobody if a line is refused."""
    with changing_club(club, director):
        found = newcomers_for(listed, Naming(club, director, chosen))
        if refusals := [one for one in found if isinstance(one, RefusedError)]:
            raise refusals[0]
        store_people(club, (one for one in found if isinstance(one, Person)))
