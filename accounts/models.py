from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

NAME_LENGTH = 30
NAME_TAKEN = _("That name is taken.")

# ASCII only: SQLite folds the case of nothing else, and other scripts have look-alike letters.
validate_name = RegexValidator(
    r"\A[A-Za-z0-9][A-Za-z0-9_-]+\Z",
    _(
        "A name has two or more letters (A to Z), digits, - or _, and begins with a letter or"
        " digit."
    ),
)


class User(AbstractUser):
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

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = (
            models.UniqueConstraint(
                Lower("username"),
                name="name_unique_in_any_case",
                violation_error_message=NAME_TAKEN,
            ),
        )

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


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
