from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin
from accounts.models import Appeal, Sanction


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyAdmin[Sanction]):
    list_display = ("created_at", "player", "measure", "reason", "until", "in_force", "issued_by")
    readonly_fields = ("detail",)
    list_filter = ("measure", "created_at")
    list_select_related = ("player", "issued_by")
    search_fields = ("player__username",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        """Hide the admin user's own sanctions, since no player may learn who sanctioned them."""
        return Sanction.objects.exclude(player=request.user.pk)

    @admin.display(description=_("in force"), boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.is_in_force


@admin.register(Appeal)
class AppealAdmin(ReadOnlyAdmin[Appeal]):
    list_display = ("created_at", "sanction__player", "sanction", "granted")
    list_filter = ("granted",)
    list_select_related = ("sanction__player",)
    search_fields = ("sanction__player__username",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Appeal]:
        return Appeal.objects.exclude(sanction__player=request.user.pk)
