from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnly, ReadOnlyAdmin
from games.models import Seat, Table


class SeatInline(ReadOnly, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = ("number", "player", "bot", "score", "won", "forfeited_at", "rating", "rating_after")


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ("code", "names", "status", "pool", "players", "outcome", "created_at")
    list_filter = ("status", "pool", "players", "teams", "origin", "outcome", "created_at")
    search_fields = ("code", "seats__player__username")
    ordering = ("-pk",)
    inlines = (SeatInline,)
    # The fields are listed one by one so that the deal's secret never appears: staff play too.
    fieldsets = (
        (None, {"fields": ("code", "status", "origin", "host", "public", "pool", "clock")}),
        (
            _("Rules"),
            {
                "fields": (
                    "players",
                    "teams",
                    "draw",
                    "target",
                    "round_limit",
                    "free_draw",
                    "crosswise",
                )
            },
        ),
        (_("Course"), {"fields": ("created_at", "ended_at", "outcome", "winner", "annulled_at")}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("last_secret", "moves").with_seats()

    @admin.display(description=_("players"))
    def names(self, table: Table) -> str:
        return ", ".join(seat.name for seat in table.occupants)
