from django.urls import path

from notifications import views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/read/", views.read, name="read_notification"),
    path("inbox/settings/", views.choose, name="notification_settings"),
    path("inbox/push/", views.subscribe, name="subscribe"),
    path("inbox/push/renewal/", views.renewal, name="push_renewal"),
    path("inbox/push/stop/", views.stop_pushes, name="stop_pushes"),
    path("inbox/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
