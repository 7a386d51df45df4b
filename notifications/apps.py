from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"
    urls = "notifications.urls"
