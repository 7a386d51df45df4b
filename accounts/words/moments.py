from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Moment:
    """A time that prints in the reader's language and time zone, with the wait if it is to come."""

    at: datetime

    def __str__(self) -> str:
        time = date_format(timezone.localtime(self.at), "j M Y, H:i T")
        if self.at <= timezone.now():
            return time
        return _("%(time)s (in %(wait)s)") % {"time": time, "wait": timeuntil(self.at)}
