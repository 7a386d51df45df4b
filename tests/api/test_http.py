"""The API follows the conventions of HTTP and OpenAPI."""

from unittest import mock

from django.db import OperationalError
from django.test import Client

from api.tokens import make_token
from games.models import Table


def test_the_schema_asks_for_a_token_only_where_one_is_needed(ann, client):
    for route, operations in client.get("/api/v1/openapi.json").json()["paths"].items():
        path = route.format(code="abc", name="Ann", pool="duel")
        for method, operation in operations.items():
            is_public = client.generic(method.upper(), path).status_code != 401
            assert ({} in operation["security"]) == is_public, route


def test_head_is_answered_as_get_is(ann, client):
    answer = client.head("/api/v1/players/Ann")
    assert (answer.status_code, answer.content) == (200, b"")
    assert client.head("/api/v1/me/bot").status_code == 405


def test_a_503_says_when_to_try_again(ann, client):
    with mock.patch("games.selectors.win_loss_record", side_effect=OperationalError):
        answer = client.get("/api/v1/players/Ann")
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")


def test_a_challenge_is_as_long_as_the_forms_unless_it_says(ann, ben, cat):
    client = Client(headers={"Authorization": f"Bearer {make_token(player=ann, name='Test')}"})
    for name, body in (("Ben", {}), ("Cat", {"round_limit": None})):
        client.post(f"/api/v1/players/{name}/challenge", body, "application/json")
    assert [table.rules.round_limit for table in Table.objects.order_by("pk")] == [3, None]
