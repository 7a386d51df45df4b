from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models.events import Event


class Verb(models.TextChoices):
    """The kinds of `Change`. A label is filled in from the change's `facts` and entries' names."""

    CREATED = "created", _("Created the event.")
    EDITED = "edited", _("Edited the event.")
    ENTERED = "entered", _("Entered %(entries)s.")
    RENAMED = "renamed", _("Changed the spelling of %(entries)s.")
    """Nothing writes this verb now, but stored logs have it."""
    CHECKED_IN = "checked_in", _("Checked in %(entries)s.")
    WITHDREW = "withdrew", _("Withdrew %(entries)s.")
    PAIRED = "paired", _("Paired match %(stage)d.")
    UNPAIRED = "unpaired", _("Undid the pairing of match %(stage)d.")
    SWAPPED = "swapped", _("Swapped places in match %(stage)d: %(entries)s.")
    SCORED = "scored", _("Set match %(stage)d, %(entries)s, to %(result)s.")
    CORRECTED = (
        "corrected",
        _("Corrected match %(stage)d, %(entries)s, from %(was)s to %(result)s."),
    )
    TOOK_BACK = "took_back", _("Took back %(was)s in match %(stage)d, %(entries)s.")
    UNDID = "undid", _("Undid match %(stage)d, %(entries)s, which stood at %(was)s.")
    REPLAYED = "replayed", _("Had %(entries)s play match %(stage)d again.")
    TIMED = "timed", _("Set the timer to %(minutes)d min.")
    FINISHED = "finished", _("Ended the event after match %(stage)d.")
    RESUMED = "resumed", _("Resumed the event.")
    LAPSED = "lapsed", _("Stopped repeating, because nobody has played for %(weeks)d weeks.")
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
