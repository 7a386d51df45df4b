from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Refusal(TextChoices):
    OWN_RATED_ROUND = (
        "own_rated_round",
        _("This is your hand in a rated game. You can analyse it once the round is over."),
    )
    BAD_RECORD = "bad_record", _("That record cannot be opened. %(why)s")
    NO_ROUND = "no_round", _("That record has no round in it, so there is nothing to study.")
    LONG_RECORD = "long_record", _("A record to study can have %(limit)d rounds at most.")
