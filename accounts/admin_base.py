"""What the admin pages of every app share."""

from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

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
    """A list that takes only its own filters. Django's takes any, enough to spell out a secret."""

    list_filter: ClassVar[Any]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        fields = [entry if isinstance(entry, str) else entry[0] for entry in self.list_filter]
        offered = {field + how for field in fields for how in (*FILTER_LOOKUPS, "__isempty")}
        return lookup in offered


class ReadOnlyAdmin(ReadOnly, OfferedFiltersOnly, admin.ModelAdmin[M]):
    show_full_result_count = False


class FailureAdmin(ReadOnlyAdmin[M]):
    """Background work that keeps failing, which the admin's first page counts."""

    list_filter = ("failures",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        return super().get_queryset(request).filter(failures__gt=0)
