"""The one view to which every moderation form posts."""

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import RefusedError
from games.refusals import refusing_failed_writes
from moderation.actions import ACTIONS
from moderation.forms import ActionForm
from moderation.services.authority import Authority
from moderation.services.players import ResetLink


def act(request: HttpRequest, moderator: User) -> HttpResponse:
    """Carry out a moderation action. If it is refused, show the form again with what was typed."""
    verb = request.POST.get("verb", "")
    if (action := ACTIONS.get(verb)) is None:
        raise Http404
    try:
        target = get_object_or_404(action.target, pk=int(request.POST.get("target", "")))
    except ValueError as error:
        raise Http404 from error
    form = ActionForm(verb, target, request.POST)
    context = admin.site.each_context(request) | {"title": form.label, "form": form}
    if form.is_valid():
        data = form.cleaned_data
        back = data["next"] if _is_local(data["next"]) else reverse("admin:index")
        context |= {"subtitle": target, "back": back}
        try:
            with refusing_failed_writes(getattr(target, "code", "-")):
                result = action.carry_out(Authority(moderator, data["reason"]), target, data)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            if isinstance(result, ResetLink):
                link = request.build_absolute_uri(result.path)
                return render(request, "moderation/link.html", context | {"link": link})
            messages.success(request, _("Done: %(action)s.") % {"action": form.label})
            return HttpResponseRedirect(back)
    return render(request, "moderation/refused.html", context, status=400)


def _is_local(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
