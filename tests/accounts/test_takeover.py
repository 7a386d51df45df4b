"""An account cannot be taken over, and pages about email claim only what really happened."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.models import FormerName, User
from accounts.people.names import check_name, forget_old_names
from games.services.players.deletion import delete_account
from moderation.models import ModerationEntry
from tests.accounts.test_accounts import log_in, sign_up
from tests.factories import PASSWORD
from tests.play import fresh, started
from tests.staff import act

NEW = {"password1": "another-long-one", "password2": "another-long-one"}


@pytest.fixture
def mail(settings, mailoutbox):
    settings.MAIL_ENABLED, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    return mailoutbox


@pytest.fixture
def confirmed(ann):
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True).set_as_primary()
    return ann


def link_in(message):
    return re.search(r"http://\S+/accounts/\S+", message.body)[0]


def ask_for_reset(email):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True)


def manage_email(client, action, email, password=PASSWORD):
    response = client.post("/accounts/email/", {"email": email, f"action_{action}": ""})
    if "reauthenticate" in response.get("Location", ""):
        response = client.post(response.url, {"password": password})
    return client.get("/accounts/email/") if response.status_code == 302 else response


def edit_user(client, user, **fields):
    return client.post(f"/admin/accounts/user/{user.pk}/change/", {"is_active": "on", **fields})


@pytest.mark.parametrize(
    ("action", "email"), [("add", "thief@example.com"), ("remove", "ann@example.com")]
)
def test_a_browser_that_is_merely_logged_in_cannot_touch_the_address(
    confirmed, client_of, mail, action, email
):
    manage_email(client_of(confirmed), action, email, password="a guess")
    assert ([address.email for address in EmailAddress.objects.all()], mail) == (
        ["ann@example.com"],
        [],
    )


def test_a_new_address_gets_no_reset_until_it_is_confirmed_and_the_old_one_is_told(
    confirmed, client_of, mail
):
    client = client_of(confirmed)
    manage_email(client, "add", "new@example.com")
    ask_for_reset("new@example.com")
    assert [message.subject for message in mail] == ["[Matador] Please Confirm Your Email Address"]
    assert mail[0].body.startswith("Hello from Matador!")
    client.post(link_in(mail[0]))
    assert (mail[1].to, "new@example.com" in mail[1].body) == (["ann@example.com"], True)
    for email in ("ann@example.com", "new@example.com"):
        ask_for_reset(email)
    assert [message.to for message in mail[2:]] == [["new@example.com"]]


def test_an_address_that_is_removed_is_told(confirmed, client_of, mail):
    manage_email(client_of(confirmed), "remove", "ann@example.com")
    assert ([message.to for message in mail], User.objects.get().email) == (
        [["ann@example.com"]],
        "",
    )


@pytest.mark.parametrize("how", ["in the admin", "before this release"])
def test_an_address_that_a_superuser_replaced_opens_nothing(
    confirmed, superuser, client_of, mail, how
):
    ask_for_reset("ann@example.com")
    if how == "in the admin":
        edit_user(client_of(superuser), confirmed, email="other@example.com")
    else:
        User.objects.filter(pk=confirmed.pk).update(email="other@example.com")
    ask_for_reset("ann@example.com")
    assert len(mail) == 1
    assert "no longer works" in Client().get(link_in(mail[0]), follow=True).text
    assert not log_in(Client(), "ann@example.com")


def test_a_superuser_can_issue_a_link_to_someone_who_has_an_address(confirmed, superuser, mail):
    assert "/password/reset/key/" in act(superuser, "reset_link", confirmed).path


@pytest.mark.parametrize(
    "pasted", ["zoe@example.com\u200e", "\u202azoe@example.com\u202c ", "Zoe@Example.com"]
)
def test_a_pasted_address_is_the_address(db, client, mail, pasted):
    assert sign_up(client, "Zoe", email=pasted).status_code == 302
    client.post(link_in(mail[0]))
    ask_for_reset(pasted)
    assert [message.to for message in mail] == [["zoe@example.com"]] * 2
    assert log_in(Client(), pasted)


def test_a_reset_ends_the_lock_out_which_name_and_address_share(confirmed, client, mail):
    for login in ("Ann", "ann@example.com", "ANN", "ann@example.com", "Ann"):
        log_in(client, login, "wrong")
    page = client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD}).text
    assert "Try again in 5 minutes." in page
    ask_for_reset("ann@example.com")
    client.post(client.get(link_in(mail[0])).url, NEW)
    assert log_in(client, "Ann", NEW["password1"])


def test_a_renamed_player_gets_in_by_the_old_name_and_is_told(ann, moderator, client):
    act(moderator, "rename", ann, name="Annie")
    page = client.post("/accounts/login/", {"login": "ann", "password": PASSWORD}, follow=True)
    assert "Your name is now Annie." in page.text
    act(moderator, "rename", ann, name="Ann")


@pytest.mark.parametrize("how", ["rename", "deletion"])
def test_a_released_name_is_held_for_thirty_days(clock, ann, moderator, how):
    act(moderator, "rename", ann, name="Annie") if how == "rename" else delete_account(player=ann)
    clock.advance(days=29)
    forget_old_names()
    with pytest.raises(ValidationError, match="not available yet"):
        check_name("A_nn")
    clock.advance(days=1)
    forget_old_names()
    assert FormerName.objects.exists() == (how == "rename")
    sign_up(newcomer := Client(), "Ann")
    assert log_in(Client(), "Ann")
    assert newcomer.session["_auth_user_id"] != str(ann.pk)


def test_the_only_superuser_cannot_leave_the_site_with_none(superuser, client_of):
    client = client_of(superuser)
    assert "only superuser" in client.post("/accounts/delete/", {"password": PASSWORD}).text
    assert "only superuser" in edit_user(client, superuser, is_staff="on").text
    assert User.objects.filter(username="Sue", is_superuser=True, is_active=True).exists()


def test_a_closed_account_cannot_be_blocked_or_reported(ann, ben, client_of):
    table, client = started(ann, ben), client_of(ben)
    delete_account(player=ann)
    pages = client.get(ann.get_absolute_url()).text + client.get(table.get_absolute_url()).text
    assert ("/block/" in pages, "/report/" in pages) == (False, False)
    for path in (f"/accounts/block/{ann}/", f"/players/{ann}/report/"):
        assert "That account is closed." in client.post(path, follow=True).text


def test_deactivating_is_logged_and_takes_the_player_out_of_play(ann, ben, superuser, client_of):
    table = started(ann, ben)
    edit_user(client_of(superuser), ann, is_active="", reason="Asked to")
    edit_user(client_of(superuser), ann)
    logged = ModerationEntry.objects.order_by("pk").values_list("verb", "moderator", "reason")
    assert list(logged) == [
        ("deactivate", superuser.pk, "Asked to"),
        ("reactivate", superuser.pk, ""),
    ]
    assert fresh(table).winner == 1


def test_staff_cannot_read_who_sanctioned_them(moderator, superuser, client_of):
    act(superuser, "warn", moderator)
    client_of(moderator).post(
        "/accounts/standing/", {"sanction": moderator.sanctions.get().pk, "text": "Why?"}
    )
    for model in ("accounts/sanction", "accounts/appeal", "moderation/moderationentry"):
        listed = client_of(superuser).get(f"/admin/{model}/").text
        (path,) = set(re.findall(rf"/admin/{model}/\d+/change/", listed))
        for page in (f"/admin/{model}/", path):
            assert "Sue" not in client_of(moderator).get(page, follow=True).text
        assert client_of(moderator).get(path).status_code == 302


def test_no_page_says_that_a_queued_mail_was_sent(db, client, mail):
    page = client.get(sign_up(client, "Zoe", email="zoe@example.com").url).text
    assert ("is on its way" in page, re.search("mail sent|have sent", page)) == (True, None)
    assert "Try again in 3 minutes." in manage_email(client, "send", "zoe@example.com").text
    assert len(mail) == 1


def test_without_mail_an_address_can_be_seen_changed_and_removed(confirmed, client_of, mailoutbox):
    client = client_of(confirmed)
    assert "ann@example.com" in client.get("/accounts/").text
    page = manage_email(client, "add", "new@example.com").text
    assert ("new@example.com" in page, "ann@example.com" in page, "sent" in page) == (
        True,
        False,
        False,
    )
    assert log_in(Client(), "new@example.com")
    assert "<b>new@example.com" not in manage_email(client, "remove", "new@example.com").text
    assert (User.objects.get().email, mailoutbox) == ("", [])


@pytest.mark.parametrize("page", ["login", "delete", "password/change", "reauthenticate"])
def test_without_mail_a_password_field_says_whom_to_ask(ann, client_of, page):
    text = client_of(None if page == "login" else ann).get(f"/accounts/{page}/").text
    assert ("administrator for a reset link" in text, "password/reset" in text) == (True, False)


def test_an_hourly_limit_says_how_long_it_lasts(clock, ann, client_of):
    client = client_of(ann)
    for _ in range(5):
        client.post("/accounts/export/")
    clock.advance(minutes=20)
    response = client.post("/accounts/export/")
    assert "Try again in 40 minutes." in response.text
    assert timedelta(seconds=int(response["Retry-After"])) == timedelta(minutes=40)


def test_a_line_break_counts_as_one_character(ann, moderator, client_of):
    act(moderator, "warn", ann)
    text = "\r\n".join(["x" * 99] * 20) + "x"
    client_of(ann).post("/accounts/standing/", {"sanction": ann.sanctions.get().pk, "text": text})
    assert len(ann.sanctions.get().appeal.text) == 2000
