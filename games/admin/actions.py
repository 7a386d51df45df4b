"""The one view to which every moderation form posts."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts.models import Appeal, Sanction, User
from accounts.models.sanctions import MAX_REASON_LENGTH
from accounts.models.users import NAME_LENGTH
from games.forms import MAX_ID
from games.models import Case, Message, Table, Verb
from games.services.errors import RefusedError, refusing_failed_writes
from games.services.moderation import cases, games, players
from games.services.moderation.authority import Warrant

PERMANENT = 0
HOURS = {
    1: _("1 hour"),
    24: _("1 day"),
    24 * 7: _("1 week"),
    24 * 30: _("30 days"),
    PERMANENT: _("Permanent"),
}
TARGETS: dict[Verb, type[Model]] = dict.fromkeys(Verb, User) | {
    Verb.LIFT: Sanction,
    Verb.REMOVE_MESSAGE: Message,
    Verb.ABORT: Table,
    Verb.ANNUL: Table,
    Verb.GRANT_APPEAL: Appeal,
    Verb.REJECT_APPEAL: Appeal,
    Verb.CLOSE_CASE: Case,
}


class ActionForm(forms.Form):
    verb = forms.TypedChoiceField(choices=Verb, coerce=Verb, widget=forms.HiddenInput)
    target = forms.IntegerField(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput)
    next = forms.CharField(required=False, widget=forms.HiddenInput)
    hours = forms.TypedChoiceField(label=_("For"), choices=HOURS, coerce=int, initial=24)
    name = forms.CharField(label=_("New name"), max_length=NAME_LENGTH)
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON_LENGTH)

    def __init__(self, verb: str, data: Any = None, *, initial: Any = None) -> None:
        super().__init__(data, initial=initial, auto_id=False)
        self.label = dict(Verb.choices).get(verb, "")
        if verb not in players.MEASURES:
            del self.fields["hours"]
        if verb != Verb.RENAME:
            del self.fields["name"]


def act(request: HttpRequest, moderator: User) -> HttpResponse:
    """A refused action comes back with what was typed."""
    form = ActionForm(request.POST.get("verb", ""), request.POST)
    context = admin.site.each_context(request) | {"title": form.label, "form": form}
    if form.is_valid():
        data = form.cleaned_data
        target = get_object_or_404(TARGETS[data["verb"]], pk=data["target"])
        back = data["next"] if _is_local(data["next"]) else reverse("admin:index")
        context |= {"subtitle": target, "back": back}
        try:
            warrant = Warrant(moderator, data["reason"])
            if data["verb"] == Verb.RESET_LINK and isinstance(target, User):
                link = request.build_absolute_uri(
                    players.reset_link(warrant=warrant, player=target)
                )
                return render(request, "admin/moderation/link.html", context | {"link": link})
            with refusing_failed_writes(target.code if isinstance(target, Table) else "-"):
                _carry_out(warrant, target, data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Done: %(action)s.") % {"action": form.label})
            return HttpResponseRedirect(back)
    return render(request, "admin/moderation/refused.html", context, status=400)


def _is_local(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, None)


def _carry_out(warrant: Warrant, target: Model, data: dict[str, Any]) -> None:
    match data["verb"], target:
        case Verb.RENAME, User() as player:
            players.rename(warrant=warrant, player=player, name=data["name"])
        case Verb.ANNUL_RECENT, User() as player:
            games.annul_recent_games(warrant=warrant, player=player)
        case verb, User() as player:
            length = timedelta(hours=data["hours"]) or None
            players.impose(warrant=warrant, player=player, verb=verb, length=length)
        case Verb.ABORT, Table() as table:
            games.abort_game(warrant=warrant, code=table.code)
        case Verb.ANNUL, Table() as table:
            games.annul_game(warrant=warrant, code=table.code)
        case _, Sanction() as sanction:
            players.lift(warrant=warrant, sanction=sanction)
        case _, Message() as message:
            players.remove_message(warrant=warrant, message=message)
        case verb, Appeal() as appeal:
            cases.decide_appeal(warrant=warrant, appeal=appeal, granted=verb == Verb.GRANT_APPEAL)
        case _, Case() as case:
            cases.close_case(warrant=warrant, case=case)
