"""A test client that uses only the API."""

from django.test import Client
from django.utils import timezone

from api.tokens import make_token
from games.services.referee.acts import act_on


class Program:
    def __init__(self, user=None):
        self.user = user
        self.headers = (
            {"Authorization": f"Bearer {make_token(player=user, name=str(user.tokens.count()))}"}
            if user
            else {}
        )
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def play_out(code, *programs):
    """Play a game to its end. No time passes, so it fails if the site makes any player wait."""
    for _ in range(400):
        act_on(code=code, clocks_ran_until=timezone.now())
        for program in programs:
            view = program.get(f"tables/{code}").json()
            if view["status"] == "finished":
                return view
            if view["legal_moves"]:
                move = {"move": view["legal_moves"][0], "version": view["version"]}
                assert program.post(f"tables/{code}/moves", **move).status_code == 200
    raise AssertionError("The game stood still.")
