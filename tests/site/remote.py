"""A player with no JavaScript, who knows only the site's public routes."""

import re

import httpx

from tests.factories import PASSWORD
from tests.server import wait_for
from tests.tab import offered_moves


class Remote:
    def __init__(self, url, **options):
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=30, **options)
        self.path = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.http.close()

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.http.get("/tables/new/")
        headers = {
            "X-CSRFToken": self.http.cookies["csrftoken"],
            "Origin": str(self.http.base_url).rstrip("/"),
        }
        response = self.http.post(path, data=fields, headers=headers)
        assert response.status_code == 302, response.text
        return response.headers["location"]

    def sign_up(self, name):
        self.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
        return self

    def new_table(self, **options):
        self.sit(self.post("/tables/new/", **options))

    def sit(self, path):
        self.path = path
        self.post(f"{path}sit/")

    def look(self):
        """The table's status and version, and the moves that wait for this player's choice."""
        page = self.http.get(self.path).text
        version, status = re.search(r'data-version="(\d+)" data-status="(\w+)"', page).groups()
        return status, version, offered_moves(page) if "is-yours" in page else []

    def wait_for_turn(self):
        return wait_for(
            lambda: (seen := self.look()) and (seen[0] != "playing" or seen[2]) and seen
        )

    def move(self):
        status, version, moves = self.wait_for_turn()
        if moves:
            self.post(f"{self.path}move/", move=moves[0], version=version)
        return status

    def play_out(self):
        while (status := self.move()) == "playing":
            pass
        return status
