"""Players and tables for tests. A table's deal follows from its seed, so tests are repeatable."""

import hashlib

import factory

from accounts.models import User
from games.models import Seat, Table
from games.rules import Book, commitment_for
from games.rules.options import RULE_NAMES

PASSWORD = "seven-pips-please"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("player{}".format)
    password = factory.django.Password(PASSWORD)


class GuestFactory(UserFactory):
    username = factory.Sequence("Guest-{}".format)
    password = factory.django.Password(None)
    is_guest = True


class TableFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Table

    class Params:
        seed = 0

    @classmethod
    def _adjust_kwargs(cls, **given):
        """Take rules, such as `players=3` or `book=Book.TRADITIONAL`, as if they were fields."""
        options = {name: given.pop(name) for name in given.keys() & RULE_NAMES}
        rules = given.pop("book", Book.STANDARD).rules(**options)
        return {"rule_values": rules.as_mapping()} | given

    last_secret = factory.LazyAttribute(lambda o: hashlib.sha256(b"%d" % o.seed).hexdigest())
    commitment = factory.LazyAttribute(lambda o: commitment_for(bytes.fromhex(o.last_secret)).hex())


class SeatFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Seat

    table = factory.SubFactory(TableFactory)
    number = 0
    confirmed = True
