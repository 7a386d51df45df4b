import re
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Coalesce, Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.preferences import Face, Preferences
from accounts.spelling import likeness, validate_name
from accounts.words.language import gettext
from accounts.words.text import LONGEST_TEXT_TO_CLEAN, plain

NAME_LENGTH = 30
DEMO_PREFIX, GUEST_PREFIX = "Demo-", "Guest-"
NAME_TAKEN = _("That name is taken.")

DUPLICATE_MARK = "#"
"""Makes a likeness unique, as in `ana#12`, where two existing names have the same likeness."""

_FACES: list[str] = Face.values


def shown_name(username: str, nickname: str, is_bot: bool) -> str:
    if is_bot:
        return gettext("%(name)s (bot)") % {"name": username}
    if nickname:
        return gettext("%(name)s (guest)") % {"name": nickname}
    if username.startswith(GUEST_PREFIX):
        return gettext("Guest-%(tag)s") % {"tag": username.removeprefix(GUEST_PREFIX)}
    return username


def name_contains(text: str) -> models.Q:
    """A filter for users whose name contains this text, however either is spelt."""
    if len(text) > LONGEST_TEXT_TO_CLEAN:
        return models.Q(pk__in=())
    key = likeness(text)
    # The text may begin or end inside a look-alike pair: "Ber" cuts the "rn" (= m) of "Bernard".
    keys = {
        key,
        re.sub("r$", "m", re.sub("v$", "w", key)),
        re.sub("^n", "m", re.sub("^v", "w", key)),
    }
    alike = (("likeness__contains", k) for k in (keys if key[2:] else {key}) if k)
    return models.Q(("username__icontains", text), *alike, _connector=models.Q.OR)


class LikenessField(models.CharField):
    """Stores `likeness(username)`. Python computes it, not SQL, so that all databases agree."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        if model_instance.likeness.partition(DUPLICATE_MARK)[0] != (
            key := likeness(model_instance.username)
        ):
            model_instance.likeness = key
        return str(model_instance.likeness)


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The user with this name, however it is spelt."""
        if len(name) > LONGEST_TEXT_TO_CLEAN:
            return self.none()
        exact = self.alias(lowered=Lower("username")).filter(lowered=plain(name).lower())
        alike = self.filter(likeness=likeness(name))
        return self.filter(pk=Coalesce(*(models.Subquery(u.values("pk")) for u in (exact, alike))))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def lock(self, pk: int) -> "User":
        """Lock a user until the transaction ends, so that two requests about them take turns."""
        return self.select_for_update(no_key=True).get(pk=pk)


class User(auth.AbstractUser, Preferences):
    """Anyone who can hold a seat: a registered player, or a guest, who cannot log in."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("username"),
        max_length=NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_bot = models.BooleanField(_("bot account"), default=False, editable=False)
    likeness = LikenessField(max_length=3 * NAME_LENGTH, unique=True, editable=False)
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True, editable=False)
    """The name that a guest gave on taking a seat. It need not be unique."""
    browser_language = models.CharField(max_length=10, default="en", editable=False)
    """The browser's language at the last visit. Mail and pushes use it if `language` is empty."""

    _password: str | None
    """Django keeps a new password here between `set_password` and `save`."""

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        indexes = (
            models.Index(
                fields=("id",),
                condition=models.Q(is_active=False, is_guest=False),
                name="user_gone",
            ),
        )
        constraints = (
            models.UniqueConstraint(
                Lower("username"),
                name="name_unique_in_any_case",
                violation_error_message=NAME_TAKEN,
            ),
        )

    def __str__(self) -> str:
        return shown_name(self.username, self.nickname, self.is_bot)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save the user. A new password revokes their API tokens, wherever it was set."""
        if self._password is not None and self.pk:
            self.tokens.all().delete()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    @property
    def shown_face(self) -> str:
        """The face that the player chose or, until they choose, one that their id picks."""
        return self.face or _FACES[self.pk % len(_FACES)]

    @property
    def is_demo(self) -> bool:
        return self.username.startswith(DEMO_PREFIX)

    @property
    def is_last_superuser(self) -> bool:
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=self.pk)
        return self.is_superuser and not others.exists()

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class FormerName(models.Model):
    """A name that a user gave up. Only its hash is stored, so a deleted account leaves no name."""

    digest = models.CharField(max_length=64, db_index=True)
    owner = models.ForeignKey(
        User, null=True, on_delete=models.CASCADE, related_name="former_names"
    )
    released_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest


class Block(models.Model):
    blocker = models.ForeignKey(User, on_delete=models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("blocker", "blocked"), name="one_block_a_pair"),
            models.CheckConstraint(
                name="nobody_blocks_themselves", condition=~models.Q(blocker=models.F("blocked"))
            ),
        )

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class Follow(models.Model):
    follower = models.ForeignKey(User, on_delete=models.CASCADE, related_name="follows")
    followed = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("follower", "followed"), name="one_follow_a_pair"),
        )

    def __str__(self) -> str:
        return f"{self.follower} follows {self.followed}"
