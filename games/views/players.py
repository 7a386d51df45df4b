"""A player's page, and reporting them."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player
from accounts.limits import count_against_limit
from accounts.models import User
from games.forms import EvidenceForm, HistoryForm, ReportForm
from games.presenters.profile import game_rows, pool_cards
from games.selectors import history, profile
from games.services.errors import RefusedError
from games.services.reports import report_player

HISTORY_PAGE_SIZE = 20


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    person = get_object_or_404(User.objects.named(name))
    viewer = current_player(request)
    other = viewer if viewer != person else None
    filters = HistoryForm(request.GET)
    seats = history.finished_seats(person, **filters.cleaned_data if filters.is_valid() else {})
    page = Paginator(seats, HISTORY_PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "player": person,
        "is_other": other is not None,
        "is_blocked": other and other.blocks.filter(blocked=person).exists(),
        "head_to_head": other and profile.head_to_head(other, person),
        "record": profile.form_of(person),
        "cards": pool_cards(profile.careers(person)),
        "filters": filters,
        "page": page,
        "games": game_rows(page),
    }
    return render(request, "games/player.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, name: str) -> HttpResponse:
    """The query names the game or the message. With neither, the name itself is reported."""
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
    return render(request, "games/report.html", context, status=400 if form.errors else 200)
