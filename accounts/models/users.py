from typing import ClassVar

from django.contrib.auth import models as auth
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower, Replace
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

NAME_LENGTH = 30
DEMO_PREFIX = "Demo-"
NAME_TAKEN = _("That name is taken.")

# ASCII only: SQLite folds the case of nothing else, and other scripts have look-alike letters.
validate_name = RegexValidator(
    r"\A[A-Za-z0-9][A-Za-z0-9_-]+\Z",
    _(
        "A name has two or more letters (A to Z), digits, - or _, and begins with a letter or"
        " digit."
    ),
)

LOOK_ALIKES = (("-", ""), ("_", ""), ("0", "o"), ("1", "l"), ("i", "l"), ("rn", "m"), ("vv", "w"))


def _likeness() -> models.Func:
    expression: models.Func = Lower("username")
    for written, read in LOOK_ALIKES:
        expression = Replace(expression, models.Value(written), models.Value(read))
    return expression


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The user with this name, in any case. Unlike `iexact`, it uses an index."""
        return self.alias(lowered=Lower("username")).filter(lowered=name.lower())


class User(auth.AbstractUser):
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
    likeness = models.GeneratedField(
        expression=_likeness(),
        output_field=models.CharField(max_length=NAME_LENGTH),
        db_persist=True,
        db_index=True,
        serialize=False,
    )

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

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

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
    """A name that was given up. It is kept as a hash, since a deleted account leaves no name."""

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
