from datetime import date, timedelta, tzinfo
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models.clubs import TITLE_LENGTH, Club
from games.models import CODE_LENGTH, new_code
from games.policy import TimeControl
from games.rules import DUEL_SEATS, Rules

ZONE_LENGTH = 64
MOST_STAGES = 15
CHECK_IN_OPENS = timedelta(hours=1)


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round_robin", _("Round robin")
    KNOCKOUT = "knockout", _("Knockout")
    DRIVE = "drive", _("Drive")


MOST_ENTRIES: dict[str, int] = dict.fromkeys(Format, 256) | {Format.ROUND_ROBIN: 32}
CHOOSE_THEIR_LENGTH = (Format.SWISS, Format.DRIVE)
"""The formats in which a director sets the number of stages. In the others, the entries do."""


class Venue(models.TextChoices):
    ONLINE = "online", _("Online")
    TILES = "tiles", _("With real tiles")


class Event(models.Model):
    """A tournament, played in stages. Change it through `changing`, which locks and versions it.

    Everyone plays one match in a stage, so the pages call the second stage "Match 2".
    """

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="events")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=TITLE_LENGTH)
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+"
    )
    format = models.CharField(max_length=11, choices=Format)
    venue = models.CharField(max_length=6, choices=Venue)
    stages = models.PositiveSmallIntegerField(null=True)
    """How many stages are planned. A round robin or knockout has None until it is paired."""
    rule_values = models.JSONField()
    clock = models.PositiveIntegerField()
    rated = models.BooleanField()
    starts_at = models.DateTimeField(null=True)
    zone = models.CharField(max_length=ZONE_LENGTH, blank=True)
    """The time zone in which the start was typed. It is empty if that is not known."""
    local_time = models.TimeField(null=True)
    """The time of day that was typed. Repeats go back to it after daylight saving skips it."""
    repeats_weekly = models.BooleanField(default=False)
    follows = models.OneToOneField(
        "self", null=True, on_delete=models.SET_NULL, related_name="repeat"
    )
    is_outside_season = models.BooleanField(default=False)
    seed_event = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="+")
    seed_day = models.DateField(null=True)
    """A knockout is seeded from `seed_event`, or from the season that has this day, or by lot."""
    pairs_itself = models.BooleanField(default=False)
    projector_key = models.CharField(max_length=CODE_LENGTH, default=new_code)

    version = models.PositiveIntegerField(default=1)
    paired = models.PositiveSmallIntegerField(default=0)
    timer_ends_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_stopped = models.BooleanField(default=False)
    """Whether a director ended the event early."""
    ended_at = models.DateTimeField(null=True)
    day = models.DateField(null=True)
    """The date that puts the event in a season. It is set when the event first ends."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def rules(self) -> Rules:
        return Rules.from_mapping(self.rule_values)

    @property
    def time_zone(self) -> tzinfo:
        return ZoneInfo(self.zone) if self.zone else timezone.get_current_timezone()

    @property
    def shown_day(self) -> date:
        moment = self.starts_at or self.ended_at or self.created_at
        return self.day or timezone.localdate(moment, self.time_zone)

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def has_bracket(self) -> bool:
        """Whether this is a knockout that has been drawn."""
        return self.is_knockout and self.paired > 0

    @property
    def is_seeded(self) -> bool:
        return bool(self.seed_event_id or self.seed_day)

    @property
    def chosen_stages(self) -> int | None:
        """The length that a director chose. It is None where the format decides the length."""
        return self.stages if self.format in CHOOSE_THEIR_LENGTH else None

    @property
    def has_pairs(self) -> bool:
        """Whether each entry is a fixed pair. A drive is played in pairs, but entered alone."""
        return self.rules.teams and self.format != Format.DRIVE

    @property
    def has_open_tables(self) -> bool:
        """Whether three or four share a table, and each plays for themselves."""
        return self.rules.sides > DUEL_SEATS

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
