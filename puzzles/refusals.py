from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Refusal(TextChoices):
    OVER = "puzzle_over", _("You have had your try at this puzzle.")
    UNFINISHED = (
        "puzzle_unfinished",
        _("This hand is from a puzzle. You can analyse it once you have had your try."),
    )
    STALE = (
        "puzzle_stale",
        _("You had already moved in this puzzle. You now see where you left off."),
    )
