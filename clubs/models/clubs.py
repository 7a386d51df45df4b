from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import CODE_LENGTH, new_code

TITLE_LENGTH = 80
DESCRIPTION_LENGTH = 2000


class Club(models.Model):
    name = models.CharField(_("name"), max_length=TITLE_LENGTH)
    slug = models.SlugField(unique=True)
    description = models.TextField(blank=True)
    written_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+"
    )
    """Who last edited the name or description. A report on that text is filed against them."""
    is_open = models.BooleanField(default=False)
    """Whether anyone may see the club and join. If not, it is private and needs an invitation."""
    invitation = models.CharField(max_length=CODE_LENGTH, default=new_code)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def current_members(self) -> "models.QuerySet[Member]":
        return self.members.filter(is_removed=False, player__is_active=True)

    def member(self, user: User | AnonymousUser) -> "Member | None":
        return self.current_members.filter(player=user.pk or 0).first()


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
