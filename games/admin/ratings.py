from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin.base import ReadOnly
from games.models import Rating, RatingChange


@admin.register(Rating)
class RatingAdmin(ReadOnly, admin.ModelAdmin[Rating]):
    list_display = ("player", "pool", "shown", "games", "wins", "last_played_at")
    list_filter = ("pool", "last_played_at")
    list_select_related = ("player",)
    search_fields = ("player__username",)
    ordering = ("-value",)

    @admin.display(description=_("rating"), ordering="value")
    def shown(self, rating: Rating) -> int:
        return rating.shown


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnly, admin.ModelAdmin[RatingChange]):
    list_display = ("created_at", "rating", "__str__", "table")
    list_filter = ("rating__pool", "created_at")
    list_select_related = ("rating__player", "table")
    search_fields = ("rating__player__username", "table__code")
