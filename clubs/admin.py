from django.contrib import admin

from accounts.admin_base import FailureAdmin
from clubs.models import Event


@admin.register(Event)
class StuckEventAdmin(FailureAdmin[Event]):
    list_display = fields = ("name", "error", "failures", "due_at")
