from django.contrib import admin

from accounts.admin.base import ReadOnlyAdmin
from games.models import Message


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin[Message]):
    list_display = ("created_at", "author", "__str__", "table", "removed_at")
    list_filter = ("created_at",)
    list_select_related = ("author", "table")
    search_fields = ("author__username", "table__code", "text")
    fields = ("created_at", "author", "table", "text", "preset", "removed_at")
