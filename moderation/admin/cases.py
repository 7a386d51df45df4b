"""The admin's list of cases, and the page where a moderator reviews and acts on a player."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from accounts.admin.base import ReadOnlyAdmin
from accounts.models import User
from accounts.refusals import RefusedError
from moderation.admin.act import act
from moderation.models import Case
from moderation.selectors import cases_for, dossier
from moderation.services.authority import Authority
from moderation.services.moderators import is_moderator


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin[Case]):
    list_display = ("__str__", "subject", "reports", "created_at", "closed_at")
    list_filter = (("closed_at", admin.EmptyFieldListFilter), "created_at")
    search_fields = ("subject__username",)
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return cases_for(_moderator(request))

    @admin.display(description=_("reports"))
    def reports(self, case: Any) -> int:
        return int(case.report_count)

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        action = require_POST(lambda request: act(request, _moderator(request)))
        return [
            path("act/", guarded(action), name="moderate"),
            path("player/<int:pk>/", guarded(require_safe(_player)), name="moderate_player"),
            *super().get_urls(),
        ]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method == "POST":
            raise PermissionDenied
        case = self.get_object(request, object_id)
        if case is None:
            raise Http404
        return _dossier_page(request, case.subject, case)


def _moderator(request: HttpRequest) -> User:
    if not (request.user.is_authenticated and is_moderator(request.user)):
        raise PermissionDenied
    return request.user


def _player(request: HttpRequest, pk: int) -> HttpResponse:
    cases = cases_for(_moderator(request))
    player = get_object_or_404(User, pk=pk)
    return _dossier_page(request, player, cases.filter(subject=player, closed_at=None).first())


def _dossier_page(request: HttpRequest, player: User, case: Case | None) -> HttpResponse:
    moderator, objection = _moderator(request), ""
    if player == moderator:
        raise PermissionDenied
    try:
        Authority(moderator, reason=str(_("Reading"))).check_player(player)
    except RefusedError as refusal:
        objection = str(refusal)
    context = admin.site.each_context(request) | {
        "title": f"{case}: {player}" if case else str(player),
        "dossier": dossier(player, case),
        "objection": objection,
    }
    return render(request, "moderation/dossier.html", context)
