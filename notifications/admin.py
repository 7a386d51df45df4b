from django.contrib import admin

from accounts.admin_base import FailureAdmin
from notifications.models import Delivery


@admin.register(Delivery)
class FailingDeliveryAdmin(FailureAdmin[Delivery]):
    list_display = fields = ("channel", "error", "failures", "created_at", "due_at")
    list_filter = ("channel",)
