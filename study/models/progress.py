from django.conf import settings
from django.db import models


class SolvedStep(models.Model):
    """A step of the course that a player has solved."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="solved_steps"
    )
    lesson = models.SlugField(db_index=False)
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("player", "lesson", "number"), name="one_row_a_step"),
        )

    def __str__(self) -> str:
        return f"{self.lesson} {self.number}"
