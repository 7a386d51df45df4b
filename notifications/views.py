from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.signing import BadSignature
from django.forms import IntegerField, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.login.guests import current_player
from accounts.login.identity import with_confirmed_address
from accounts.models import User
from accounts.pages.links import page_before
from accounts.pages.paging import page_of
from notifications import push, subscriptions
from notifications.forms import SubscriptionForm
from notifications.kinds import Topic
from notifications.mail import unsubscribing
from notifications.models import Channel
from notifications.services import choose_topics, mark_read, muted_topics

PAGE_SIZE = 30


@require_safe
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    newest_first = player.notifications.select_related("about").order_by("-pk")
    page = page_of(request, newest_first, PAGE_SIZE)
    context = {"page": page, "newest_unread": newest_first.filter(read_at=None).first()}
    return render(request, "notifications/inbox.html", context)


@require_POST
def read(request: HttpRequest) -> HttpResponse:
    """Mark a notification as read, or with `all` older ones too, and return to the same page."""
    try:
        number = IntegerField(min_value=1).clean(request.POST.get("notification"))
    except ValidationError as error:
        raise Http404 from error
    if player := current_player(request):
        mark_read(player.pk, **{"pk__lte" if "all" in request.POST else "pk": number})
    return HttpResponse() if "HX-Request" in request.headers else redirect(page_before(request))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    player = cast("User", request.user)
    offered = {Channel.MAIL: settings.MAIL_ENABLED, Channel.PUSH: settings.PUSH_ENABLED}
    channels = [channel for channel in Channel if offered[channel]]
    if request.method == "POST":
        for channel in channels:
            choose_topics(
                player_id=player.pk, channel=channel, topics=request.POST.getlist(channel)
            )
        messages.success(request, _("Your choices are saved."))
        return redirect("notification_settings")
    muted = muted_topics(player.pk)
    context = {
        "channels": channels,
        "rows": [(topic, [(c, topic not in muted[c]) for c in channels]) for topic in Topic],
        "is_confirmed": player in with_confirmed_address(player.email),
        "push_key": settings.PUSH_ENABLED and push.public_key(),
        "is_subscribed": subscriptions.subscription_of(request.session).exists(),
    }
    return render(request, "notifications/settings.html", context)


@require_POST
@login_required
def subscribe(request: HttpRequest) -> HttpResponse:
    form, player = SubscriptionForm(request.POST), cast("User", request.user)
    if not settings.PUSH_ENABLED:
        messages.error(
            request,
            _("This site cannot send alerts, because it does not use a secure (HTTPS) address."),
        )
    elif form.is_valid():
        subscriptions.subscribe(player=player, session=request.session, **form.cleaned_data)
    else:
        why = next(iter(form.errors.values()))[0]
        messages.error(request, _("Alerts could not be turned on. %(why)s") % {"why": why})
    return redirect("notification_settings")


@require_safe
@never_cache
def renewal(request: HttpRequest) -> JsonResponse:
    """Give the service worker the push key and CSRF token, to replace an expired subscription."""
    if not (settings.PUSH_ENABLED and subscriptions.is_wanted(request.session)):
        return JsonResponse({})
    return JsonResponse({"key": push.public_key(), "token": get_token(request)})


@require_POST
@login_required
def stop_pushes(request: HttpRequest) -> HttpResponse:
    subscriptions.unsubscribe(request.session)
    return redirect("notification_settings")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stop a player's notification mail on a POST, which needs no cookie (RFC 8058). A GET asks."""
    try:
        player = get_object_or_404(User, pk=unsubscribing.unsign(token), is_active=True)
    except BadSignature as error:
        raise Http404 from error
    if is_done := request.method == "POST":
        choose_topics(player_id=player.pk, channel=Channel.MAIL, topics=())
    return render(request, "notifications/unsubscribe.html", {"is_done": is_done})
