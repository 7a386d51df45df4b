"""Checking a table's deal, or any record."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.pages.limits import count_against_limit
from games.models import Table
from games.rules import MAX_RECORD_BYTES, FalseRecordError, record_text
from games.selectors import exported_record
from study.presenters.deal import server_check


@require_safe
@never_cache
def deal(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code)
    check = server_check(json.dumps(exported_record(table), indent=1), own=table)
    return _page(
        request, check=check, code=code, commitment=table.commitment, is_live=table.is_live
    )


@require_http_methods(["GET", "HEAD", "POST"])
def check_record(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    count_against_limit(request, "check")
    upload = request.FILES.get("file")
    data = upload.read(MAX_RECORD_BYTES + 1) if upload else request.POST.get("record", "").encode()
    if len(data) > MAX_RECORD_BYTES:
        return _page(request, is_too_large=True)
    try:
        text = record_text(data)
    except FalseRecordError:
        return _page(request, refusal=_("That is not text. A record is a .json file from a game."))
    if not text.strip():
        return _page(request, refusal=_("That is empty. Paste a record, or choose its file."))
    return _page(request, check=server_check(text))


def _page(request: HttpRequest, **context: object) -> HttpResponse:
    return render(request, "study/deal.html", context | {"max_bytes": MAX_RECORD_BYTES})
