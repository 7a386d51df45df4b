from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin
from moderation.actions import ACTIONS
from moderation.models import ModerationEntry


@admin.register(ModerationEntry)
class ModerationEntryAdmin(ReadOnlyAdmin[ModerationEntry]):
    list_display = fields = ("created_at", "moderator", "verb", "player", "described", "reason")
    list_filter = ("verb", "created_at")
    list_select_related = ("moderator", "player")
    search_fields = ("moderator__username", "player__username", "detail")

    def get_queryset(self, request: HttpRequest) -> QuerySet[ModerationEntry]:
        """Hide entries about the reader, since no player may learn which moderator acted."""
        return ModerationEntry.objects.exclude(player=request.user.pk)

    @admin.display(description=_("detail"))
    def described(self, entry: ModerationEntry) -> str:
        action = ACTIONS.get(entry.verb)
        return str(action.describe(entry.detail)) if action else entry.detail
