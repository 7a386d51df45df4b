from django.db import models
from django.utils.translation import gettext_lazy as _


class Challengers(models.TextChoices):
    ANYONE = "", _("Anyone")
    FOLLOWED = "followed", _("People I follow")
    NOBODY = "nobody", _("Nobody")


class Face(models.TextChoices):
    """The faces that a player can choose. templates/faces.svg draws them."""

    BOB = "bob", _("Short black hair")
    CAP = "cap", _("A flat cap and a moustache")
    CURLS = "curls", _("Curls and earrings")
    BEARD = "beard", _("A red beard")
    BUN = "bun", _("A grey bun and glasses")
    QUIFF = "quiff", _("A fair quiff")
    SCARF = "scarf", _("A headscarf")
    PANAMA = "panama", _("A straw hat")
    PLAITS = "plaits", _("Plaits and freckles")
    BALD = "bald", _("A white beard and glasses")
    ROSE = "rose", _("Long hair with a flower")
    MONTERA = "montera", _("A matador’s hat")


class Preferences(models.Model):
    """A player's preferences. They are columns of User, so loading them needs no extra query."""

    face = models.CharField(_("Your face"), max_length=8, choices=Face, blank=True)
    """The face that the player chose, or empty if they have not. See `User.shown_face`."""
    fast_pace = models.BooleanField(
        _("Faster pace against bots"),
        help_text=_("Shorter pauses between moves, when you are the only person at the table."),
        default=False,
    )
    auto_play = models.BooleanField(
        _("Play my only move for me"),
        help_text=_("Opponents can tell from the quick move that you had no choice."),
        default=False,
    )
    confirms_moves = models.BooleanField(
        _("A second tap confirms a move"),
        help_text=_("The first tap only shows where the tile would go."),
        default=False,
    )
    large_tiles = models.BooleanField(_("Large tiles"), default=False)
    coloured_pips = models.BooleanField(_("Colour the pips (dots) by number"), default=False)
    language = models.CharField(max_length=10, blank=True, editable=False)
    """The language that the player chose, or empty to use their browser's language."""
    challengers = models.CharField(
        _("Who may challenge me"),
        help_text=_("This also applies to rematches, and to keeping a seat for you at a table."),
        max_length=8,
        choices=Challengers,
        default=Challengers.ANYONE,
        blank=True,
    )
    last_choices = models.JSONField(default=dict, editable=False)
    """The options that the player last chose when setting up a game, by option name."""

    class Meta:
        abstract = True


PREFERENCES = {field.name: field.get_default for field in Preferences._meta.fields}
"""Maps the name of each preference to a function that returns its default."""
