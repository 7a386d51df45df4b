"""Turning every API error into the same JSON shape: a code and a message."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django import db
from django.core.exceptions import SuspiciousOperation
from django.db.models import TextChoices
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from ninja import NinjaAPI, Schema, errors

from accounts import refusals as accounts
from accounts.pages.limits import TooOftenError
from accounts.refusals import RefusedError
from games import refusals as games
from games.models import Table


class Refusal(TextChoices):
    BAD_TOKEN = "bad_token", _("That needs a valid token, sent as Authorization: Bearer.")
    TOO_MANY_TOKENS = "too_many_tokens", _("You can have %(limit)d tokens at most. Revoke one.")
    SAME_TOKEN = "same_token", _("You have a token called “%(name)s”, so no new one was made.")
    NOT_A_BOT = "not_a_bot", _("Only a bot account may play through the API.")
    PRIVATE = "private", _("That belongs to a private club.")
    NOT_FOUND = "not_found", _("There is nothing at this address.")
    BAD_METHOD = "bad_method", _("This address does not take that method.")
    NOT_JSON = "not_json", _("The body must be a JSON object.")
    UNREADABLE = "bad_request", _("The site could not understand your request")
    SOLO_OPEN = (
        "solo_open",
        _("Finish your rated game against a bot before you start another: %(table)s"),
    )
    TOO_OFTEN = "too_often", "%(advice)s"


class Error(Schema):
    code: str
    message: str


_game = games.Refusal
_REFUSALS_BY_STATUS: dict[HTTPStatus, list[TextChoices]] = {
    HTTPStatus.UNAUTHORIZED: [Refusal.BAD_TOKEN],
    HTTPStatus.FORBIDDEN: [
        *(Refusal.NOT_A_BOT, Refusal.PRIVATE, _game.WATCHING, _game.NO_SEAT, _game.FORFEITED),
        *(_game.KEPT_APART, _game.REMOVED, _game.NO_CHALLENGES, _game.PEOPLE_ONLY, _game.PAUSED),
        *(accounts.Refusal.SANCTIONED, accounts.Refusal.SANCTIONED_UNTIL),
    ],
    HTTPStatus.NOT_FOUND: [Refusal.NOT_FOUND],
    HTTPStatus.METHOD_NOT_ALLOWED: [Refusal.BAD_METHOD],
    HTTPStatus.UNPROCESSABLE_ENTITY: [
        *(Refusal.NOT_JSON, _game.UNREADABLE, _game.ILLEGAL_MOVE, _game.BAD_FIELD, _game.BAD_SALT),
        *(_game.UNRATED_BOTS, _game.UNRATED_RULES, _game.UNRATED_CLOCK, _game.UNRATED_ENGINE),
        *(_game.OWN_CHALLENGE, Refusal.UNREADABLE),
    ],
    HTTPStatus.TOO_MANY_REQUESTS: [Refusal.TOO_OFTEN],
    HTTPStatus.SERVICE_UNAVAILABLE: [_game.NOT_SAVED],
}
_STATUS_OF = {code: status for status, codes in _REFUSALS_BY_STATUS.items() for code in codes}
"""The HTTP status of each refusal. A refusal that is not listed gets 409 Conflict."""

DOCUMENTED = dict.fromkeys((401, 403, 404, 409, 422, 429, 503), Error)
RETRY_SECONDS = 5


def refuse(refusal: RefusedError) -> HttpResponse:
    status = _STATUS_OF.get(refusal.refusal, HTTPStatus.CONFLICT)
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        headers["Retry-After"] = str(RETRY_SECONDS)
    body = {"code": refusal.code, "message": str(refusal)}
    return JsonResponse(body, status=status, headers=headers)


def _too_often(error: TooOftenError) -> HttpResponse:
    response = refuse(RefusedError(Refusal.TOO_OFTEN, advice=error.advice))
    response["Retry-After"] = error.retry_after
    return response


def _invalid(error: errors.ValidationError) -> HttpResponse:
    first = error.errors[0]
    return refuse(RefusedError(_game.BAD_FIELD, field=first["loc"][-1], why=first["msg"]))


def _refuse_as(refusal: TextChoices) -> Callable[[Any], HttpResponse]:
    return lambda error: refuse(RefusedError(refusal))


def answer_errors(api: NinjaAPI) -> None:
    answers: dict[type[Exception], Callable[[Any], HttpResponse]] = {
        RefusedError: refuse,
        TooOftenError: _too_often,
        errors.ValidationError: _invalid,
        errors.AuthenticationError: _refuse_as(Refusal.BAD_TOKEN),
        errors.HttpError: _refuse_as(Refusal.NOT_JSON),
        SuspiciousOperation: _refuse_as(Refusal.UNREADABLE),
        Http404: _refuse_as(Refusal.NOT_FOUND),
        Table.DoesNotExist: _refuse_as(Refusal.NOT_FOUND),
        db.OperationalError: _refuse_as(_game.NOT_SAVED),
    }
    for kind, answer in answers.items():
        api.add_exception_handler(kind, lambda _request, error, answer=answer: answer(error))  # type: ignore[misc]


def not_found(request: HttpRequest) -> HttpResponse:
    return refuse(RefusedError(Refusal.NOT_FOUND))
