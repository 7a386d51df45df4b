from django.forms import IntegerField, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import current_player
from accounts.links import page_before
from notifications.services import mark_read


@require_POST
def read(request: HttpRequest) -> HttpResponse:
    """Dismiss a notification, and go back to the page that showed it."""
    try:
        number = IntegerField(min_value=1).clean(request.POST.get("notification"))
    except ValidationError as error:
        raise Http404 from error
    if player := current_player(request):
        mark_read(player, pk=number)
    return redirect(page_before(request))
