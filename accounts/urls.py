from django.contrib.auth.decorators import login_required
from django.urls import include, path
from django.views.generic import TemplateView

from accounts.login import views
from accounts.sanctions.views import standing
from accounts.words.views import language

overview = login_required(TemplateView.as_view(template_name="account/overview.html"))

urlpatterns = [
    path("", overview, name="account_overview"),
    path("standing/", standing, name="standing"),
    path("language/", language, name="language"),
    # These three shadow allauth's routes, and keep its names.
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("email/", views.EmailView.as_view(), name="account_email"),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path("", include("allauth.account.urls")),
]
