from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnly, ReadOnlyAdmin
from games.models import Seat, Table
from games.presenters.table.about import rule_tags, seating_tag
from games.rules import DUEL_SEATS, MOST_SEATS


class SeatInline(ReadOnly, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = ("number", "player", "bot", "score", "won", "forfeited_at", "rating", "rating_after")


class SeatingFilter(admin.SimpleListFilter):
    title = _("seats")
    parameter_name = "seats"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        counts = map(str, range(DUEL_SEATS, MOST_SEATS + 1))
        return [*((count, count) for count in counts), ("teams", gettext("Teams"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        chosen = self.value() or ""
        if chosen == "teams":
            return queryset.filter(rule_values__teams=True)
        return (
            queryset.filter(rule_values__players=int(chosen))
            if chosen in dict(self.lookup_choices)
            else queryset
        )


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ("code", "names", "status", "pool", "seat_count", "outcome", "created_at")
    list_filter = ("status", "pool", SeatingFilter, "origin", "outcome", "created_at")
    search_fields = ("code", "seats__player__username")
    ordering = ("-pk",)
    inlines = (SeatInline,)
    # The fields are listed one by one so that the deal's secret never appears: staff play too.
    fieldsets = (
        (None, {"fields": ("code", "status", "origin", "host", "public", "pool", "clock")}),
        (_("Rules"), {"fields": ("seat_count", "played_under")}),
        (_("Course"), {"fields": ("created_at", "ended_at", "outcome", "winner", "annulled_at")}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("last_secret", "moves").with_seats()

    @admin.display(description=_("players"))
    def names(self, table: Table) -> str:
        return ", ".join(seat.name for seat in table.occupants)

    @admin.display(description=_("seats"))
    def seat_count(self, table: Table) -> str:
        return seating_tag(table.rules)

    @admin.display(description=_("rules"))
    def played_under(self, table: Table) -> str:
        return ", ".join(rule_tags(table.rules))
