"""What the admin pages of every app share."""

from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from accounts.models.users import User, name_contains
from accounts.words.text import LONGEST_TEXT_TO_CLEAN

M = TypeVar("M", bound=Model)

FILTER_LOOKUPS = ("", "__exact", "__gte", "__lt", "__isnull")


def is_superuser(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_superuser


class ReadOnly:
    """An admin page with no editing: games, ratings and the log change through services only."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class OfferedFiltersOnly:
    """Refuses filters that a list does not offer. Arbitrary ones could reveal secret fields."""

    list_filter: ClassVar[Any]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        fields = [
            entry[0] if isinstance(entry, tuple) else getattr(entry, "parameter_name", entry)
            for entry in self.list_filter
        ]
        offered = {field + how for field in fields for how in (*FILTER_LOOKUPS, "__isempty")}
        return lookup in offered


class NameSearch(admin.ModelAdmin[M]):
    """An admin whose search finds a player's name however it is spelt, like the site's search."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        if not search_term:
            return queryset, False
        if len(search_term) > LONGEST_TEXT_TO_CLEAN:
            return queryset.none(), False
        found, _has_repeats = super().get_search_results(request, queryset, search_term)
        names = User.objects.filter(name_contains(search_term)).values("username")
        matches = Q(pk__in=found.values("pk"))
        for field in self.get_search_fields(request):
            if field.endswith("username"):
                matches |= Q(pk__in=queryset.filter(**{f"{field}__in": names}).values("pk"))
        return queryset.filter(matches), False


class ReadOnlyAdmin(ReadOnly, OfferedFiltersOnly, NameSearch[M]):
    show_full_result_count = False
