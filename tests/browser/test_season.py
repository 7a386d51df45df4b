"""A secretary runs four nights and a final on a phone, and keeps the scores on paper as a check."""

from collections import defaultdict
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from clubs.services.clubs import create_club
from tests.browser.player import PHONE, press

pytestmark = pytest.mark.slow

REGULARS = ["José Muñoz", "Ann Lee", "Margaret Hill", "Ravi Shah", "Bea Ortiz", "Tom Walsh"]
MISSPELT = {"Margret Hill": "Margaret Hill"}
MATCHES, BEST_NIGHTS = 2, 3


class Secretary:
    def __init__(self, player):
        self.page, self.press, self.rng = player.page, player.press, Random(7)
        self.paper = []
        """For each night, a list of matches. Each is a dict of names and points."""

    def set_season(self):
        self.press("Set the seasons")
        self.page.get_by_label("Name").fill("Winter")
        for label, days in {"First day": -100, "Last day": 100}.items():
            self.page.get_by_label(label).fill(str(timezone.localdate() + timedelta(days=days)))
        self.page.get_by_label("Best nights to count").fill(str(BEST_NIGHTS))
        self.press("Save")

    def add_names(self, names):
        self.page.locator("#adding:not([open]) summary, #names").first.click()
        self.page.locator("#names").fill("\n".join(names))
        self.press("Check the names")

    def type_result(self, points, button="Confirm"):
        form = self.page.locator(".result-form").first
        for name, total in points.items():
            form.get_by_role("spinbutton", name=name).fill(str(total))
        press(form.get_by_role("button", name=button, exact=True))

    def names_at_first_table(self):
        return self.page.locator(".result-form").first.locator("div bdi").all_inner_texts()

    def play_night(self):
        self.paper.append(night := [])
        for stage in range(1, MATCHES + 1):
            self.press(f"Pair match {stage}")
            expect(self.page.get_by_role("heading", name=f"Match {stage} of 2")).to_be_visible()
            for _table in range(self.page.locator(".result-form").count()):
                totals = self.rng.sample(range(140), 2)
                night.append(dict(zip(self.names_at_first_table(), totals, strict=True)))
                self.type_result(night[-1])
        expect(self.page.locator(".winners")).to_be_visible()

    def hold_final(self, first, second, third):
        """The first seed has a bye, and the third wins both matches."""
        self.press("Hold a final")
        self.press("Create the event")
        self.page.get_by_label("How many of the best").fill("3")
        self.press("Enter them")
        for stage, loser in enumerate([second, first], start=1):
            self.press(f"Pair match {stage}")
            self.type_result({loser: 80, third: 101})
        expect(self.page.locator(".winners b")).to_have_text(third)

    def table_on_paper(self):
        """Each person's nights, and the wins and difference of their best, the best first."""
        nights = defaultdict(lambda: defaultdict(lambda: (0, 0)))
        for number, matches in enumerate(self.paper):
            for match in matches:
                for name, points in match.items():
                    lead = max(-100, min(100, 2 * points - sum(match.values())))
                    own = nights[MISSPELT.get(name, name)]
                    own[number] = (own[number][0] + (lead > 0), own[number][1] + lead)
        rows = []
        for name, own in nights.items():
            wins, differences = zip(*sorted(own.values())[-BEST_NIGHTS:], strict=True)
            rows.append((name, len(own), sum(wins), sum(differences)))
        return sorted(rows, key=lambda row: row[2:], reverse=True)

    def table_on_screen(self):
        rows = [
            row.locator("td").all_inner_texts() for row in self.page.locator(".season tr").all()
        ]
        return [
            (name, *(int(figure.replace("\N{MINUS SIGN}", "-")) for figure in figures))
            for _rank, name, *figures in rows[1:]
        ]


def test_a_season_of_four_nights_and_a_final(visit, ann):
    club = create_club(director=ann, name="Sevens")
    secretary = Secretary(visit(ann, club, **PHONE))
    page = secretary.page
    secretary.set_season()
    secretary.press("New event")
    page.get_by_label("Name").fill("Friday night")
    page.get_by_label("With real tiles").check()
    page.get_by_label("Matches", exact=True).fill(str(MATCHES))
    secretary.press("Create the event")
    secretary.add_names(REGULARS)
    secretary.press("Enter the ticked names")
    secretary.play_night()

    # On the second night, a newcomer takes the place of someone who is away.
    secretary.press("Repeat next week")
    secretary.press("Tick who has come")
    page.get_by_label("Tom Walsh").uncheck()
    secretary.press("Save")
    secretary.add_names(["Nia Cole"])
    secretary.press("Enter the ticked names")
    secretary.play_night()

    # The third night is made afresh from a pasted list, and a misspelling slips through.
    secretary.press("Sevens")
    secretary.press("New event")
    page.get_by_label("Name").fill("Friday night")
    secretary.press("Create the event")
    secretary.add_names(["JOSE MUNOZ", "ann lee", *MISSPELT, "Ravi Shah", "Tom Walsh", "Nia Cole"])
    expect(page.locator("#ticks option:checked")).to_have_text(
        ["This is José Muñoz", "Margret Hill is someone new"]
    )
    expect(page.get_by_role("option", name="This is Margaret Hill")).to_be_attached()
    secretary.press("Enter the ticked names")
    secretary.play_night()

    # On the fourth, a slip turns out to have been read the wrong way round.
    secretary.press("Repeat next week")
    secretary.play_night()
    secretary.press("Correct a result")
    wrong = secretary.paper[-1][-len(REGULARS) // 2]
    wrong.update(zip(wrong, list(wrong.values())[::-1], strict=True))
    secretary.type_result(wrong, "Correct")

    secretary.press("Sevens")
    secretary.press("Margaret Hill")
    secretary.press("Edit or merge")
    page.get_by_label("Is this person in the list twice?").select_option("Margret Hill")
    secretary.press("Merge them")
    expect(page.locator(".nights tbody a")).to_have_count(4)
    expect(page.get_by_text("Not counted")).to_have_count(1)
    secretary.press("Sevens")
    table = secretary.table_on_paper()
    assert secretary.table_on_screen() == table

    secretary.hold_final(*(row[0] for row in table[:3]))
    secretary.press("Sevens")
    assert secretary.table_on_screen() == table
