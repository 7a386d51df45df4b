from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _


def moment(when: datetime) -> str:
    """A time to come, in words that are right whatever the reader's time zone."""
    return _("%(time)s (in %(wait)s)") % {
        "time": date_format(timezone.localtime(when), "j M Y, H:i T"),
        "wait": timeuntil(when),
    }
