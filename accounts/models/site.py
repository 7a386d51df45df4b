from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.db import DatabaseError, models, transaction
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

CACHE_KEY, CACHED_SECONDS = "site", 60


def new_invitation() -> str:
    return get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")


class SignUps(models.TextChoices):
    OPEN = "open", _("Open to all")
    INVITATION = "invitation", _("By invitation link")
    CLOSED = "closed", _("Closed")


class Site(models.Model):
    """The settings that the host edits in the admin. One row, or none until first opened there."""

    name = models.CharField(
        _("name"), max_length=40, default="Matador", help_text=_("In titles, the header and mail.")
    )
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        help_text=_("An email address, a link, or a few words. Anyone can read it."),
    )
    sign_ups = models.CharField(_("sign-ups"), max_length=10, choices=SignUps, default=SignUps.OPEN)
    invitation = models.CharField(max_length=16, default=new_invitation, editable=False)
    allows_guests = models.BooleanField(
        _("guests may play"),
        default=True,
        help_text=_("Either way, anyone can read the leaderboards and watch public games."),
    )
    notice = models.CharField(
        _("notice"), max_length=300, blank=True, help_text=_("Shown at the top of every page.")
    )
    about = models.TextField(_("about page"), blank=True, help_text=_("Plain text, shown first."))
    privacy = models.TextField(
        _("privacy page"), blank=True, help_text=_("Plain text, shown first.")
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_site"),)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.pk = 1
        super().save(*args, **kwargs)
        cache.delete(CACHE_KEY)
        transaction.on_commit(lambda: cache.delete(CACHE_KEY), robust=True)

    @classmethod
    def get(cls) -> "Site":
        """The cached settings. Lets DatabaseError through: defaults could open a closed site."""
        values = cache.get_or_set(
            CACHE_KEY, lambda: cls.objects.values().first() or {}, CACHED_SECONDS
        )
        return cls(**values or {})

    @classmethod
    def to_show(cls) -> "Site":
        """The settings for display, or the defaults if the database is down, so pages render."""
        with suppress(DatabaseError):
            return cls.get()
        return cls()
