"""The site's settings in the admin, and the figures on the admin's first page."""

import re
from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Table
from realtime.models import Job
from tests.accounts.test_names import sign_up
from tests.markup import soup
from tests.play import beat, seated
from tests.puzzles.solving import todays


@pytest.fixture
def set_site(superuser, client_of):
    def save(**changes):
        """Save the site's settings with these changes, and return the invitation link."""
        host, usual = client_of(superuser), {"name": "Matador", "sign_ups": "open"}
        form = host.get("/admin/accounts/site/").url
        assert host.post(form, usual | {"allows_guests": "on"} | changes).status_code == 302
        return re.search(r"/accounts/signup/\?invitation=\w+", host.get(form).text)[0]

    return save


def test_the_name_the_notice_and_the_hosts_text_show_at_once_as_text(set_site, client, ann):
    pages = ("/", "/about/", "/privacy/", "/nothing/", seated(ann).get_absolute_url())
    assert "· Matador</title>" in client.get("/").text
    text = {
        "notice": "Shut <b>Monday",
        "about": "<i>Hola",
        "privacy": "<u>Ours",
        "contact": "a@b.org",
    }
    set_site(name="Peña <7>", **text)
    for path in pages:
        page = soup(client.get(path))
        assert (page.title.text[-8:], page.select_one(".banner").text) == (
            "Peña <7>",
            text["notice"],
        )
    for name in ("about", "privacy"):
        page = soup(client.get(f"/{name}/"))
        assert (text[name] in page.text, bool(page.select("[href='mailto:a@b.org']"))) == (
            True,
            True,
        )
    assert client.get("/manifest.webmanifest").json()["name"] == "Peña <7>"


def test_mail_bears_the_sites_name(set_site, settings, ann, client_of):
    settings.MAIL_ENABLED = True
    set_site(name="Sevens & Co")
    User.objects.filter(pk=ann.pk).update(email="ann@example.com")
    ann.emailaddress_set.create(email="ann@example.com", verified=True, primary=True)
    Client().post("/accounts/password/reset/", {"email": "ann@example.com"})
    (sent,) = mail.outbox
    assert sent.subject.startswith("[Sevens & Co] ")
    assert "Hello from Sevens & Co!" in sent.body


def test_sign_ups_are_open_by_invitation_or_closed(set_site):
    link, invited, late = set_site(sign_ups="invitation"), Client(), Client()
    assert "By invitation only" in sign_up("Stranger").text
    assert "By invitation only" in sign_up("Guesser", path=link[:-1]).text
    for client in (invited, late):
        assert "Username" in client.get(link).text
    sign_up("Friend", invited)
    new = set_site(sign_ups="invitation", replaces_invitation="on")
    assert "By invitation only" in sign_up("Late", late, link).text
    set_site(sign_ups="closed")
    assert "Sign-ups are closed" in sign_up("Later", path=new).text
    assert {user.username for user in User.objects.all()} == {"Sue", "Friend"}


def test_with_guests_turned_off_no_way_in_makes_one(set_site, ann, client):
    set_site(allows_guests="")
    table, puzzle = seated(ann).get_absolute_url(), todays()
    ways = ("/tables/new/", "/tables/practice/", "/preferences/", "/players/Ann/challenge/")
    for path in (*ways, f"{table}sit/", f"{puzzle.get_absolute_url()}move/"):
        assert "You need an account" in client.post(path, {"move": "pass"}, follow=True).text, path
    assert not User.objects.filter(is_guest=True).exists()
    assert "Log in to play" in client.get("/").text
    assert "Join the game" not in client.get(table).text


def test_with_guests_turned_off_an_earlier_guest_is_seated_no_more(set_site, ann, guest, client_of):
    path = beat(ann, guest, pool="").get_absolute_url()
    set_site(allows_guests="")
    for player in (guest, ann):
        client_of(player).post(f"{path}rematch/")
    assert Table.objects.count() == 1


def test_a_host_name_that_is_not_allowed_is_told_of_the_setting(client, db):
    page = client.get("/", headers={"host": "other.example"})
    assert (page.status_code, "MATADOR_ALLOWED_HOSTS" in page.text) == (400, True)


def test_the_admins_first_page_has_each_days_figures_the_backup_and_failures(
    superuser, client_of, ann, ben, cat, settings, tmp_path
):
    settings.DATA_DIR, host = tmp_path, client_of(superuser)
    beat(ann, ben)
    Table.objects.update(ended_at=timezone.now() - timedelta(days=29))
    beat(ann, ben), beat(ann, cat), seated(ann)
    page = soup(host.get("/admin/")).select_one(".state")
    rows = [[int(cell.text) for cell in row("td")] for row in page.tbody("tr")]
    assert rows == [[4, 3, 2], *[[0, 0, 0]] * 28, [0, 2, 1]]
    assert [line.text.strip() for line in page.select(".is-wrong")] == ["There is no backup yet."]

    (tmp_path / "backup-1.sqlite3").touch()
    Job.objects.create(kind="mail", failures=2)
    page = soup(host.get("/admin/")).select_one(".state")
    assert [line.text for line in page.select(".is-wrong")] == ["Failing jobs 1"]
    assert "Age of the last backup: 0" in page.text
