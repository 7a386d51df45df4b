"""Every route in the OpenAPI document answers bad input in the API's own error format."""

import json
import re
from urllib.parse import quote

import pytest
from django.test import Client

from tests.api.program import Program, refusal
from tests.clubs.night import a_match
from tests.malformed import NASTY
from tests.play import choosing, play_until, started

VALUES = (*NASTY[::3], "\0", "\ud800", None, True, -1, 10**30, 1.5, [], {})
BODIES = (b"", b"[]", b"null", b"7", b"{", b"\xff\xfe", b"[" * 100_000, b'{"nobody": 1}')
MOMENTS = ("0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "1e99")


def requests_for(path, operation, schemas, good):
    """Yield (address, body) for requests that each have one bad parameter, field or body."""
    address = path.format(**good)
    for parameter in operation["parameters"]:
        name = parameter["name"]
        for text in (*NASTY, *MOMENTS):
            if parameter["in"] == "query":
                yield f"{address}?{name}={quote(text)}", b""
            else:
                yield path.format(**good | {name: quote(text, safe="")}), b""
    if described := operation.get("requestBody"):
        yield from ((address, body) for body in BODIES)
        (schema,) = set(re.findall(r"schemas/(\w+)", json.dumps(described)))
        usual = {"move": "draw", "version": good["version"]} if schema == "Move" else {}
        for field in schemas[schema]["properties"]:
            yield from ((address, json.dumps(usual | {field: value})) for value in VALUES)


@pytest.mark.slow
def test_no_route_answers_malformed_input_with_a_500(deep, ann, settings):
    settings.RATE_LIMITS = {}
    document, tried = Client().get("/api/v1/openapi.json").json(), set()
    table = play_until(started(deep.user, ann), choosing(deep.user))
    good = {"code": table.code, "name": "Ann", "pool": "duel", "version": table.version}
    for path, methods in document["paths"].items():
        known = good | ({"code": a_match(ann).event.code} if "events" in path else {})
        for method, operation in methods.items():
            assert " ".join(operation["responses"]) == "200 401 403 404 409 422 429 503"
            schemas = document["components"]["schemas"]
            for address, body in [
                *requests_for(path, operation, schemas, known),
                (path.format(**known), b""),
            ]:
                response = deep.client.generic(method, address, body, "application/json")
                if response.status_code != 200:
                    assert refusal(response)[0] in {403, 404, 409, 422}, (address, body)
                elif response.streaming:
                    list(response)
                tried.add(path)
    assert len(tried) == 18


def test_a_wrong_address_method_or_header_is_refused_in_the_same_shape(deep):
    for path in ("nothing", "me/", "tables/nosuchtable", "players/Nobody", "leaderboards/chess"):
        assert refusal(deep.get(path)) == refusal(deep.post("nothing")) == (404, "not_found")
    assert refusal(deep.get("me/bot")) == (405, "bad_method")
    for header in ("Bearer", "Bearer mat_é", "Basic abc", "mat_abc"):
        response = Client().get("/api/v1/players/Deep", headers={"Authorization": header})
        assert (refusal(response), response["WWW-Authenticate"]) == ((401, "bad_token"), "Bearer")


def test_past_a_limit_the_answer_says_when_to_try_again(deep, blue, settings):
    settings.RATE_LIMITS = {"api": [(2, 60, "key")], "api_address": [(2, 60, "address")]}
    for program in (Program(), deep, blue):
        *allowed, refused = (program.get("players/Deep") for _ in range(3))
        assert [response.status_code for response in allowed] == [200, 200]
        assert (refusal(refused), 50 < int(refused["Retry-After"]) <= 60) == (
            (429, "too_often"),
            True,
        )


def test_too_many_fields_are_refused_in_the_same_shape(db):
    fields = dict.fromkeys((f"a{n}" for n in range(1001)), 1)
    assert refusal(Program().get("leaderboards/duel", **fields)) == (422, "bad_request")
