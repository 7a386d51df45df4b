"""Reporting a player, and the admin's old addresses."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.guests import current_player
from accounts.limits import count_against_limit
from accounts.models import User
from accounts.refusals import RefusedError
from moderation.forms import EvidenceForm, ReportForm
from moderation.services.reports import report_player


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
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        count_against_limit(request, "report", key=reporter.pk)
        try:
            report_player(
                reporter=reporter, subject=subject, **evidence.cleaned_data, **form.cleaned_data
            )
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. A moderator will look at your report."))
            return redirect(evidence.cleaned_data["table"] or subject)
    context = {"subject": subject, "form": form, **evidence.cleaned_data}
    return render(request, "moderation/report.html", context, status=400 if form.errors else 200)


@csrf_exempt
def moved_admin_page(request: HttpRequest) -> HttpResponse:
    """Links and open forms from when these pages were under /admin/games/."""
    moved = request.get_full_path().replace("/games/", "/moderation/", 1)
    return HttpResponsePermanentRedirect(moved, preserve_request=True)
