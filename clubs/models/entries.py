from django.db import models

from accounts.models import User
from clubs.models.clubs import Person
from clubs.models.events import Event


class Entry(models.Model):
    """A person or a fixed pair in an event. If the event is online, each of them has an account."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entries")
    person = models.ForeignKey(Person, on_delete=models.RESTRICT, related_name="entries")
    partner = models.ForeignKey(Person, null=True, on_delete=models.RESTRICT, related_name="+")
    is_checked_in = models.BooleanField(default=True)
    is_withdrawn = models.BooleanField(default=False)
    is_reminded = models.BooleanField(default=False)

    # The final standing is copied here when the event ends, so that a season needs one query.
    rank = models.PositiveSmallIntegerField(null=True)
    """None until the event has ended, and for an entry that took no part in it."""
    wins = models.PositiveSmallIntegerField(default=0)
    difference = models.SmallIntegerField(default=0)
    is_winner = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return " & ".join(self.names)

    @property
    def people(self) -> list[Person]:
        return [self.person, self.partner] if self.partner else [self.person]

    @property
    def people_ids(self) -> tuple[int, ...]:
        return (self.person_id, self.partner_id) if self.partner_id else (self.person_id,)

    @property
    def players(self) -> list[User]:
        return [person.player for person in self.people if person.player]

    @property
    def names(self) -> list[str]:
        """The people's names. An online event uses their usernames, as its tables do."""
        return [one.username if self.event.is_online else str(one) for one in self.people]

    @property
    def is_ready(self) -> bool:
        return self.is_checked_in and not self.is_withdrawn
