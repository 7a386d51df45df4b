from django.urls import path

from moderation import views

urlpatterns = [
    path("players/<str:name>/report/", views.report, name="report"),
    path("report/<slug:kind>/<slug:key>/", views.report_a_text, name="report_text"),
]
