from django.urls import path, re_path

from moderation import views

urlpatterns = [
    path("players/<slug:name>/report/", views.report, name="report"),
    re_path(r"^admin/games/(?:case|moderationentry)/", views.moved_admin_page),
]
