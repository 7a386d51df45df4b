"""`/learn/`, its lessons, and the drills that come from a player's own games."""

from collections import Counter
from contextlib import suppress
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.login.guests import acting_player, current_player
from accounts.models import User
from accounts.pages.htmx import is_htmx
from accounts.pages.limits import TooOftenError
from accounts.refusals import RefusedError
from games.bots import analyse
from games.models import Seat
from games.presenters import frame
from games.refusals import refused_by_rules
from games.rules import MAX_MOVE_LENGTH, RulesError, parse_move
from study.course.lessons import LESSONS, lesson_for
from study.course.parts import Lesson
from study.past import PastGame
from study.presenters.decision import COSTLIEST, Decision
from study.presenters.exercise import Exercise
from study.selectors import RECENT_GAMES, recent_mistakes, seats_with_mistakes, solved_steps
from study.services.progress import mark_solved
from study.views.asking import answer_to

GAMES_A_PAGE = 5


@require_safe
@never_cache
def course(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    solved = solved_steps(player)
    rows = [(lesson, len(solved[slug]), len(lesson.steps)) for slug, lesson in LESSONS.items()]
    context = {
        "rows": rows,
        "next": next((lesson for lesson, done, steps in rows if done < steps), None),
        "commonest": player and commonest_mistake_card(player),
    }
    return render(request, "study/course.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    """A step of a lesson. A POST answers it, and a right answer is kept as progress."""
    if (found := LESSONS.get(slug)) is None:
        raise Http404
    asked = request.POST if request.method == "POST" else request.GET
    exercise = Exercise(found, _step_number(request, found, asked.get("step")))
    if move := asked.get("move", "")[: MAX_MOVE_LENGTH + 1]:
        _answer(request, exercise, move)
    if request.method == "POST" and exercise.is_done:
        # The lesson goes on even if this visitor may not become a guest.
        with suppress(RefusedError, TooOftenError), acting_player(request) as player:
            mark_solved(player=player, lesson=slug, number=exercise.number)
    if is_htmx(request):
        return HttpResponse(frame(exercise.regions()))
    if request.method == "POST":
        return redirect(f"{request.path}?{urlencode({'step': exercise.number, 'move': move})}")
    return render(request, "study/lesson.html", {"lesson": found, "regions": exercise.regions()})


def _step_number(request: HttpRequest, found: Lesson, asked: str | None) -> int:
    """The step that was asked for, or else the first that the player has not solved."""
    numbers = {str(number): number for number in range(1, len(found.steps) + 1)}
    if asked is None:
        solved = solved_steps(current_player(request))[found.slug]
        return min(set(numbers.values()) - solved, default=1)
    if asked not in numbers:
        raise Http404
    return numbers[asked]


def _answer(request: HttpRequest, exercise: Exercise, text: str) -> None:
    try:
        exercise.game.after(move := parse_move(text))
        if exercise.lesson.figure:
            exercise.analysis = answer_to(request, analyse, exercise.view)
        exercise.answer = move
    except RulesError as error:
        exercise.refusal = str(refused_by_rules(error))
    except RefusedError as refusal:
        exercise.refusal = str(refusal)


def commonest_mistake_card(player: User) -> SafeString | None:
    mistakes = recent_mistakes(player)
    counts = Counter(found.slug for found in map(lesson_for, mistakes) if found)
    if not counts:
        return None
    ((slug, times),) = counts.most_common(1)
    context = {"lesson": LESSONS[slug], "times": times, "all": len(mistakes)}
    return render_to_string("study/commonest.html", context)


@require_safe
@never_cache
def own_mistakes(request: HttpRequest) -> HttpResponse:
    """Drills from the player's own games: the costliest mistakes, or those that suit one lesson."""
    player, chosen = current_player(request), LESSONS.get(request.GET.get("lesson", ""))
    seats = seats_with_mistakes(player) if player else Seat.objects.none()
    # The drills for a lesson come from the recent games, all on one page.
    pages = (
        Paginator(seats[:RECENT_GAMES], RECENT_GAMES) if chosen else Paginator(seats, GAMES_A_PAGE)
    )
    page, games = pages.get_page(request.GET.get("page")), []
    for seat in page:
        past = PastGame.of(seat.table)
        suited = [
            at
            for at in past.mistakes(seat.number)
            if not chosen or lesson_for(past.grades[at]) is chosen
        ]
        if suited:
            games.append((seat, [Decision(past, at) for at in suited[:COSTLIEST]]))
    context = {"page": page, "games": games, "lesson": chosen}
    return render(request, "study/own_mistakes.html", context)
