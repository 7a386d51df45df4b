from allauth.account import views as allauth_views
from django.contrib.auth.decorators import login_required
from django.urls import include, path
from django.views.generic import TemplateView

from accounts import views
from accounts.views import SignupView, only_with_mail

overview = login_required(TemplateView.as_view(template_name="account/overview.html"))

urlpatterns = [
    path("", overview, name="account_overview"),
    path("standing/", views.standing, name="standing"),
    path("block/<slug:name>/", views.block, name="block"),
    path("unblock/<slug:name>/", views.unblock, name="unblock"),
    # These three shadow allauth's routes, and keep its names.
    path("signup/", SignupView.as_view()),
    path("email/", only_with_mail(allauth_views.email)),
    path("password/reset/", only_with_mail(allauth_views.password_reset)),
    path("", include("allauth.account.urls")),
]
