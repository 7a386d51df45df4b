from typing import Any

from allauth.account import views
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.login.forms import ResetPasswordForm, SignupForm
from accounts.models import NAME_TAKEN
from accounts.pages.limits import TooOftenError, check_limit, count_against_limit
from accounts.words.text import strip_invisible


class SignupView(views.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the insert.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)


class EmailView(views.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Change, remove or confirm an address. Refuse to mail it a second link too soon."""
        try:
            if settings.MAIL_ENABLED and "action_remove" not in request.POST:
                email = strip_invisible(request.POST.get("email", "")).lower()
                check_limit(request, "confirm_email", key=email)
        except TooOftenError as error:
            line = _("A link was sent to that address a moment ago. %(advice)s")
            messages.error(request, line % {"advice": error.advice})
            return redirect("account_email")
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        addresses = EmailAddress.objects.filter(user=self.request.user).order_by("-verified", "pk")
        return super().get_context_data(**kwargs) | {"addresses": addresses}


class PasswordResetView(views.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_ENABLED:
            raise Http404
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: ResetPasswordForm) -> Any:
        count_against_limit(self.request, "reset_password", key=form.cleaned_data["email"].lower())
        return super().form_valid(form)
