"""Work that keeps failing."""

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin_base import FailureAdmin
from games.models import Fault, Review


@admin.register(Fault)
class FaultAdmin(FailureAdmin[Fault]):
    list_display = ("table", "error", "failures", "failed_at", "table__due_at")
    list_filter = ("failed_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fault]:
        return Fault.objects.filter(version=F("table__version")).select_related("table")


@admin.register(Review)
class FailingReviewAdmin(FailureAdmin[Review]):
    list_display = fields = ("table", "error", "failures", "has_given_up")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        return super().get_queryset(request).defer("rows").select_related("table")

    @admin.display(description=_("given up"), boolean=True)
    def has_given_up(self, review: Review) -> bool:
        return review.has_failed
