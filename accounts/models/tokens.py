from django.db import models
from django.utils import timezone

from accounts.models.users import User

TOKEN_NAME_LENGTH = 40


class Token(models.Model):
    """An API token. Only its hash is stored."""

    player = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=TOKEN_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name
