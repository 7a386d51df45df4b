import re

import pytest
from django.core import serializers
from django.test import Client

from accounts.models import Token
from games.models import Table
from games.services.players.deletion import delete_account
from tests.api.program import Program, refusal
from tests.factories import PASSWORD


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(ann, ben, client_of, caplog):
    caplog.set_level("DEBUG")
    browser = client_of(ann)
    (secret,) = re.findall(r"mat_[\w-]+", browser.post("/accounts/tokens/", {"name": "Mine"}).text)
    program = Client(headers={"Authorization": f"Bearer {secret}"})
    assert "Never used" in browser.get("/accounts/tokens/").text
    assert program.get("/api/v1/me").json()["name"] == "Ann"
    page = browser.get("/accounts/tokens/").text
    assert ("Mine" in page, "Last used" in page) == (True, True)
    export = b"".join(browser.post("/accounts/export/")).decode()
    stored = serializers.serialize("json", Token.objects.all())
    assert secret[4:] not in page + export + stored + caplog.text
    for client, status in ((client_of(ben), 200), (browser, 401)):
        client.post("/accounts/tokens/", {"revoke": Token.objects.get().pk})
        assert program.get("/api/v1/me").status_code == status


@pytest.mark.parametrize("way", ["page", "elsewhere", "deleted", "deactivated"])
def test_a_new_password_or_a_closed_account_ends_its_tokens(ann, client_of, way):
    program = Program(ann)
    Client().post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert program.get("me").status_code == 200
    if way == "page":
        new = dict.fromkeys(("password1", "password2"), "another-good-one")
        client_of(ann).post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    elif way == "deleted":
        delete_account(player=ann)
    else:
        ann.set_password("x") if way == "elsewhere" else setattr(ann, "is_active", False)
        ann.save()
    assert refusal(program.get("me")) == refusal(program.get("players/Ben")) == (401, "bad_token")


def test_a_token_opens_no_page_and_a_cookie_opens_nothing_of_the_api(ann, client_of):
    program, browser = Program(ann).client, client_of(ann)
    for path in ("/accounts/", "/accounts/tokens/", "/inbox/"):
        assert program.get(path).url.startswith("/accounts/login/")
    assert refusal(browser.get("/api/v1/me")) == (401, "bad_token")
    assert refusal(browser.post("/api/v1/tables")) == (401, "bad_token")
    assert not Table.objects.exists()


def test_reloading_makes_no_second_token(ann, client_of):
    client = client_of(ann)
    pages = [client.post("/accounts/tokens/", {"name": "Bot"}).text for _ in range(2)]
    assert (["mat_" in page for page in pages], ann.tokens.count()) == ([True, False], 1)
