"""`gettext`, cached for the phrases that every move needs. A process speaks one language."""

from functools import cache

from django.utils import translation

gettext = cache(translation.gettext)
