"""Work that keeps failing."""

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin_base import ReadOnlyAdmin
from games.models import Fault, Review


@admin.register(Fault)
class FaultAdmin(ReadOnlyAdmin[Fault]):
    list_display = ("table", "error", "failures", "failed_at", "table__due_at")
    list_filter = ("failed_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fault]:
        return Fault.objects.filter(version=F("table__version")).select_related("table")


@admin.register(Review)
class FailingReviewAdmin(ReadOnlyAdmin[Review]):
    list_display = fields = ("table", "error", "failures", "has_given_up")
    list_filter = ("failures",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        return Review.objects.filter(failures__gt=0).defer("rows").select_related("table")

    @admin.display(description=_("given up"), boolean=True)
    def has_given_up(self, review: Review) -> bool:
        return review.has_failed
