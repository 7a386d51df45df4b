"""Reporting a player or a text."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.login.guests import current_player
from accounts.models import User
from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from games import hooks
from moderation.forms import EvidenceForm, ReportForm
from moderation.services.reports import report_player, report_text


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, name: str) -> HttpResponse:
    """Report the game or the message that the query names, or else the player's name."""
    subject = get_object_or_404(User.objects.named(name))
    reporter = current_player(request)
    if reporter is None:
        return redirect_to_login(request.get_full_path())
    evidence = EvidenceForm(subject, request.GET)
    if not evidence.is_valid():
        raise Http404
    found = evidence.cleaned_data
    send = partial(report_player, reporter=reporter, subject=subject, **found)
    back = (found["table"] or subject).get_absolute_url()
    return _report_page(request, reporter, send, back, {"subject": subject, **found})


@require_http_methods(["GET", "HEAD", "POST"])
def report_a_text(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    if (reporter := current_player(request)) is None:
        return redirect_to_login(request.path)
    if kind not in hooks.texts or (text := hooks.texts[kind].find(key, reporter)) is None:
        raise Http404
    send = partial(report_text, reporter=reporter, kind=kind, text=text)
    return _report_page(request, reporter, send, text.link, {"text": text})


def _report_page(
    request: HttpRequest,
    reporter: User,
    send: Callable[..., None],
    back: str,
    context: dict[str, Any],
) -> HttpResponse:
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        count_against_limit(request, "report", key=reporter.pk)
        try:
            send(**form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. A moderator will look at your report."))
            return redirect(back)
    status = 400 if form.errors else 200
    return render(request, "moderation/report.html", context | {"form": form}, status=status)
