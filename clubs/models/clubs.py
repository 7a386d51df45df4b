from datetime import date

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import CODE_LENGTH, new_code

TITLE_LENGTH = 80
NAME_LENGTH = 60
DESCRIPTION_LENGTH = 2000


class Club(models.Model):
    name = models.CharField(_("name"), max_length=TITLE_LENGTH)
    slug = models.SlugField(unique=True)
    description = models.TextField(blank=True)
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+"
    )
    """Who last edited the name, description or a season. A report on that text is against them."""
    is_open = models.BooleanField(default=False)
    """Whether anyone may see the club and join. If not, it is private and needs an invitation."""
    invitation = models.CharField(max_length=CODE_LENGTH, default=new_code)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def topic(self) -> str:
        """The name of the stamp that tells open pages that the club or its events have changed."""
        return f"club:{self.pk}"

    @property
    def current_members(self) -> "models.QuerySet[Member]":
        return self.members.filter(is_removed=False, player__is_active=True)

    def member(self, user: User | AnonymousUser) -> "Member | None":
        return self.current_members.filter(player=user.pk or 0).first()

    def is_seen_by(self, user: User | AnonymousUser) -> bool:
        return self.is_open or self.member(user) is not None


class Member(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="members")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships"
    )
    is_director = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)
    """Whether a director removed the member, who then needs an invitation even to an open club."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("club", "player"), name="one_membership"),)

    def __str__(self) -> str:
        return str(self.player)


class Person(models.Model):
    """Someone on a club's roster. They need no account, unless they play in an online event."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="people")
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    """The name that a director typed. If it is empty, the person goes by their account's name."""
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="+"
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.PROTECT, related_name="people"
    )
    head_start = models.PositiveSmallIntegerField(default=0)
    """The points on which the person starts each match with real tiles."""
    is_retired = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("club", "player"), name="one_person_an_account"),
            models.CheckConstraint(
                condition=~models.Q(name="", player=None), name="person_has_name_or_account"
            ),
        )

    def __str__(self) -> str:
        return self.name or self.username

    def get_absolute_url(self) -> str:
        return reverse("person", args=[self.club.slug, self.pk])

    @property
    def username(self) -> str:
        return self.player.username if self.player else ""


class Season(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=TITLE_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()
    best_nights = models.PositiveSmallIntegerField(null=True)
    """How many of each person's nights count for the table. None means all of them."""

    class Meta:
        ordering = ("-first_day",)

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """The season's name in an address. A calendar year is a season that is not stored."""
        return f"s{self.pk}" if self.pk else self.name

    def has(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day
