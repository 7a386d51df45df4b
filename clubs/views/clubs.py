"""Clubs: the list, a club's page, and its members."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.pages.limits import count_against_limit
from accounts.pages.paging import page_of
from accounts.refusals import RefusedError
from clubs.forms.clubs import ClubForm, DirectorForm, JoinForm, MemberForm
from clubs.models import Club, Event
from clubs.presenters.words import event_tags
from clubs.selectors.clubs import coming, members_ratings, with_winners
from clubs.selectors.seasons import Seasons
from clubs.services import clubs
from clubs.views.access import (
    View,
    at_club,
    attempt,
    for_directors,
    player_of,
    posted,
    private_club_page,
    status_of,
)
from clubs.views.calendars import feed_link
from games.forms import cleaned
from games.models import POOL_LABELS
from games.policy import Pool
from games.presenters import link_to, qr_code

PAGE_SIZE = 30
ON_HOME = 3
ON_CLUB_PAGE = 8
SEASON_ROWS = 100
POOLS = {pool: label for pool, label in POOL_LABELS.items() if pool != Pool.ENGINES}


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    sized = Club.objects.annotate(size=Count("members", filter=Q(members__is_removed=False)))
    own = Club.objects.filter(members__player=request.user.pk or 0, members__is_removed=False)
    others = sized.filter(is_open=True).exclude(pk__in=own).order_by("-size", "pk")
    context = {
        "own": sized.filter(pk__in=own).order_by("name"),
        "page": page_of(request, others, PAGE_SIZE),
    }
    return render(request, "clubs/overview.html", context)


def coming_card(request: HttpRequest) -> SafeString | None:
    if not request.user.is_authenticated:
        return None
    own = request.user.memberships.filter(is_removed=False).values("club")
    events = coming(Event.objects.filter(club__in=own))[:ON_HOME]
    return render_to_string("clubs/coming.html", {"events": events}) if events else None


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request))
    if form.is_valid():
        count_against_limit(request, "club", key=request.user.pk)
    if made := attempt(form, clubs.create_club, director=request.user):
        return redirect(made)
    return render(request, "clubs/club_form.html", {"form": form}, status=status_of(form))


@require_safe
@never_cache
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found, invitation = get_object_or_404(Club, slug=slug), request.GET.get("invitation", "")
    member = found.member(request.user)
    if not member and clubs.is_invited(found, invitation):
        return render(request, "clubs/invited.html", {"club": found, "invitation": invitation})
    if closed := private_club_page(request, found):
        return closed
    table = (seasons := Seasons(found)).table(request.GET.get("season"))
    pool = asked_pool if (asked_pool := request.GET.get("pool", "")) in POOLS else Pool.DUEL
    context = {
        "club": found,
        "member": member,
        "coming": [(one, event_tags(one)) for one in coming(found.events.all())[:ON_CLUB_PAGE]],
        "feed": feed_link(request, found, member),
        "seasons": seasons.listed,
        "season": table.season,
        "page": page_of(request, table.rows, SEASON_ROWS),
        "past": with_winners(table.events[:ON_CLUB_PAGE]),
        "pool": pool,
        "pools": POOLS,
        "ratings": members_ratings(found, pool),
        "people": found.people.filter(is_retired=False).count(),
        "size": found.current_members.count(),
    }
    return render(request, "clubs/club.html", context)


@require_safe
@never_cache
@at_club
def all_events(request: HttpRequest, found: Club) -> HttpResponse:
    latest = Coalesce("starts_at", "ended_at", "created_at").desc()
    page = page_of(request, found.events.order_by(latest, "-pk"), PAGE_SIZE)
    context = {"club": found, "page": page, "past": with_winners(page)}
    return render(request, "clubs/events.html", context)


@require_safe
@never_cache
@at_club
def members(request: HttpRequest, found: Club) -> HttpResponse:
    listed = found.current_members.select_related("player").order_by("-is_director", "pk")
    link = link_to(request, f"{found.get_absolute_url()}?invitation={found.invitation}")
    member = found.member(request.user)
    context = {
        "club": found,
        "member": member,
        "page": page_of(request, listed, 4 * PAGE_SIZE),
        **({"link": link, "qr_code": qr_code(link)} if member and member.is_director else {}),
    }
    return render(request, "clubs/members.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@at_club
@for_directors
def edit(request: HttpRequest, found: Club) -> HttpResponse:
    initial = {"name": found.name, "description": found.description, "open": found.is_open}
    form = ClubForm(posted(request), initial=initial)
    if attempt(form, clubs.edit_club, club=found, director=request.user):
        return redirect(found)
    context = {"form": form, "club": found}
    return render(request, "clubs/club_form.html", context, status=status_of(form))


def _action(
    service: Callable[..., None], form: type[forms.Form] = forms.Form, *, actor: str, then: str
) -> View:
    """Make a POST view that calls `service` on a club, then redirects to the URL named `then`."""

    @require_POST
    @login_required
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        found = get_object_or_404(Club, slug=slug)
        try:
            service(club=found, **{actor: player_of(request)}, **cleaned(form, request.POST))
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return redirect("club_members" if then == "club_members" else "club", slug)
        return redirect(then) if then == "clubs" else redirect(then, slug)

    return view


join = _action(clubs.join_club, JoinForm, actor="player", then="club")
leave = _action(clubs.leave_club, actor="player", then="clubs")
delete = _action(clubs.delete_club, actor="director", then="clubs")
remove_member = _action(clubs.remove_member, MemberForm, actor="director", then="club_members")
set_director = _action(clubs.set_director, DirectorForm, actor="director", then="club_members")
replace_invitation = _action(clubs.replace_invitation, actor="director", then="club_members")
