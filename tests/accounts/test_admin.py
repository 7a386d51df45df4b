"""The admin validates and searches names in the same way as the site."""

import pytest

from accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.play import beat


@pytest.mark.parametrize(
    ("name", "why"),
    [("Ánn", "too similar"), ("Moderator", "staff"), ("Guest-1", "own use"), ("Zoë", "")],
)
def test_add_user_checks_a_name(ann, superuser, client_of, name, why):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert why in client_of(superuser).post("/admin/accounts/user/add/", fields).text
    assert User.objects.filter(username=name).exists() == (not why)


@pytest.mark.parametrize(
    "model", ["accounts/user", "games/table", "games/rating", "games/ratingchange"]
)
@pytest.mark.parametrize("typed", ["angel munoz", "ángel", "MUÑOZ"])
def test_a_search_finds_an_accented_name(ann, ben, superuser, client_of, model, typed):
    beat(UserFactory(username="Ángel Muñoz"), ann)
    beat(ann, ben)
    page = client_of(superuser).get(f"/admin/{model}/", {"q": typed})
    assert page.context["cl"].result_count == 1


def test_a_huge_name_is_only_a_wrong_log_in(db, client):
    page = client.post("/admin/login/", {"username": "a" * 100_000, "password": PASSWORD})
    assert (page.status_code, "correct username" in page.text) == (200, True)
