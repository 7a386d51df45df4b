from django.contrib import admin

from accounts.admin.base import ReadOnlyAdmin
from games.models import Rating, RatingChange


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin[Rating]):
    list_display = ("player", "pool", "shown", "games", "wins", "week_change", "last_played_at")
    list_filter = ("pool", "last_played_at")
    list_select_related = ("player",)
    search_fields = ("player__username",)
    ordering = ("-shown",)


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnlyAdmin[RatingChange]):
    list_display = ("created_at", "rating", "__str__", "is_reversal", "table")
    list_filter = ("rating__pool", "is_reversal", "created_at")
    list_select_related = ("rating__player", "table")
    search_fields = ("rating__player__username", "table__code")
