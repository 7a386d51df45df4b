"""`/learn/`"""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.pages.htmx import is_htmx
from games.presenters import frame, notice
from games.refusals import refused_by_rules
from games.rules import RulesError
from study.presenters.lesson import STEPS, Lesson

NUMBERS = {str(number): number for number in range(1, len(STEPS) + 1)}


@require_safe
@vary_on_headers("HX-Request")
def learn(request: HttpRequest) -> HttpResponse:
    number = NUMBERS.get(request.GET.get("step", "1"))
    if number is None:
        raise Http404
    lesson, refusal = Lesson.at(number), {}
    if move := request.GET.get("move"):
        try:
            lesson = lesson.after(move)
        except RulesError as error:
            refusal = notice(str(refused_by_rules(error)))
    regions = lesson.regions() | refusal
    if is_htmx(request):
        return HttpResponse(frame(regions))
    return render(request, "study/learn.html", {"regions": regions})
