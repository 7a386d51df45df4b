from django.contrib import admin

from accounts.admin_base import FailureAdmin
from puzzles.models import Search


@admin.register(Search)
class FailingSearchAdmin(FailureAdmin[Search]):
    list_display = fields = ("error", "failures", "due_at")
