from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Offence(models.TextChoices):
    NO_SHOW = "no_show", _("You did not come to the table after we found you an opponent.")
    NO_MOVE = "no_move", _("You ran out of time before your first move in a rated game.")
    ABANDONED = "abandoned", _("You left a rated game unfinished.")


class Conduct(models.Model):
    """A player's strikes for no-shows and abandoned games. The rules are in `policy.conduct`."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="conduct"
    )
    strikes = models.FloatField(_("strikes"), default=0)
    last_offence = models.CharField(_("last offence"), max_length=10, choices=Offence)
    paused_until = models.DateTimeField(_("paused until"), null=True)

    def __str__(self) -> str:
        return f"{self.player}: {self.strikes:g}"

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None and self.paused_until > timezone.now()
