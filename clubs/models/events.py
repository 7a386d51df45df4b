from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from clubs.models.clubs import TITLE_LENGTH, Club
from games.models import CODE_LENGTH, new_code
from games.policy import TimeControl
from games.rules import Rules

NAME_LENGTH = 60
MOST_STAGES = 15
CHECK_IN_OPENS = timedelta(hours=1)


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round_robin", _("Round robin")


MOST_ENTRIES: dict[str, int] = {Format.SWISS: 256, Format.ROUND_ROBIN: 32}


class Venue(models.TextChoices):
    ONLINE = "online", _("Online")
    TILES = "tiles", _("With real tiles")


class Event(models.Model):
    """A tournament, played in stages. Change it through `changing`, which locks and versions it."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="events")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=TITLE_LENGTH)
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+"
    )
    format = models.CharField(max_length=11, choices=Format)
    venue = models.CharField(max_length=6, choices=Venue)
    stages = models.PositiveSmallIntegerField(null=True)
    """How many stages are planned. None for a round robin, which runs until all have met."""
    rule_values = models.JSONField()
    clock = models.PositiveIntegerField()
    rated = models.BooleanField()
    starts_at = models.DateTimeField(null=True)
    pairs_itself = models.BooleanField(default=False)
    projector_key = models.CharField(max_length=CODE_LENGTH, default=new_code)

    version = models.PositiveIntegerField(default=1)
    paired = models.PositiveSmallIntegerField(default=0)
    timer_ends_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def rules(self) -> Rules:
        return Rules.from_mapping(self.rule_values)

    @property
    def is_online(self) -> bool:
        return self.venue == Venue.ONLINE

    @property
    def is_live(self) -> bool:
        """Whether the event is played online in real time, so that entrants have to check in."""
        return self.is_online and not TimeControl(self.clock).is_slow

    @property
    def is_check_in_open(self) -> bool:
        is_near = self.starts_at is None or self.starts_at - timezone.now() <= CHECK_IN_OPENS
        return is_near or self.paired > 0 or not self.is_live


class Entry(models.Model):
    """A player or a fixed pair in an event: accounts if it is online, or else typed `names`."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entries")
    names = models.JSONField(default=list)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="entries"
    )
    partner = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="+"
    )
    is_checked_in = models.BooleanField(default=True)
    is_withdrawn = models.BooleanField(default=False)
    is_reminded = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return " & ".join(self.people)

    @property
    def players(self) -> list[User]:
        return [player for player in (self.player, self.partner) if player]

    @property
    def people(self) -> list[str]:
        return [player.username for player in self.players] or list(self.names)


class Verb(models.TextChoices):
    """The kinds of `Change`. A label is filled in from the change's `facts` and entries' names."""

    CREATED = "created", _("Created the event.")
    EDITED = "edited", _("Changed the event’s name, start, stages or pairing.")
    ENTERED = "entered", _("Entered %(entries)s.")
    RENAMED = "renamed", _("Changed the spelling of %(entries)s.")
    CHECKED_IN = "checked_in", _("Checked in %(entries)s.")
    WITHDREW = "withdrew", _("Withdrew %(entries)s.")
    PAIRED = "paired", _("Paired stage %(stage)d.")
    UNPAIRED = "unpaired", _("Undid the pairing of stage %(stage)d.")
    SCORED = "scored", _("Set stage %(stage)d, %(entries)s, to %(result)s.")
    CORRECTED = (
        "corrected",
        _("Corrected stage %(stage)d, %(entries)s, from %(was)s to %(result)s."),
    )
    TOOK_BACK = "took_back", _("Took back %(was)s in stage %(stage)d, %(entries)s.")
    REPLAYED = "replayed", _("Had %(entries)s play stage %(stage)d again.")
    TIMED = "timed", _("Set the timer to %(minutes)d min.")
    FINISHED = "finished", _("Ended the event after stage %(stage)d.")
    NEW_LINK = "new_link", _("Replaced the projector’s link.")


class Change(models.Model):
    """A line of an event's log. `director` is None if the change was automatic."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="changes")
    director = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="+"
    )
    verb = models.CharField(max_length=10)
    facts = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.verb
