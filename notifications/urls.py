from django.urls import path

from notifications import views

urlpatterns = [path("inbox/read/", views.read, name="read_notification")]
