from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "api"
    urls = "api.urls"
    wraps_pages = "api.waiting.Waiting"
