from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin_base import ReadOnlyAdmin
from moderation.actions import ACTIONS
from moderation.models import ModerationEntry


@admin.register(ModerationEntry)
class ModerationEntryAdmin(ReadOnlyAdmin[ModerationEntry]):
    list_display = fields = ("created_at", "moderator", "verb", "player", "described", "reason")
    list_filter = ("verb", "created_at")
    list_select_related = ("moderator", "player")
    search_fields = ("moderator__username", "player__username", "detail")

    @admin.display(description=_("detail"))
    def described(self, entry: ModerationEntry) -> str:
        return str(ACTIONS[entry.verb].describe(entry.detail))
