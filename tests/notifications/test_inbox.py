from unittest import mock

from asgiref.sync import sync_to_async as off_loop
from django.db import OperationalError

from games.services.seating.rematch import rematch_table
from notifications.kinds import Kind
from notifications.models import Notification
from notifications.services import notify, remove_old_notifications
from tests.markup import soup
from tests.play import DAY, beat, started, told
from tests.staff import act


def test_every_kind_can_be_read_and_links_on(ann, ben, client_of):
    for kind in Kind:
        notify(ann.pk, kind, "/rules/", about=ben, seconds=30, change=5)
    client = client_of(ann)
    page = soup(client.get("/inbox/"))
    older = soup(client.get("/inbox/?page=2"))
    links = page.select(".is-unread a") + older.select(".is-unread a")
    assert [link["href"] for link in links] == ["/rules/"] * len(Kind)
    assert page.select_one("#to-inbox b").text.split()[0] == str(len(Kind))
    client.get("/rules/")
    assert told(ann) == []


def test_marking_all_spares_what_came_since_and_what_is_someone_elses(ann, ben, client_of):
    for player in (ben, ann, ann, ann):
        notify(player.pk, Kind.LAPSED, "/t/abc/")
    seen = ann.notifications.order_by("pk")[1]
    client_of(ann).post("/inbox/read/", {"notification": seen.pk, "all": ""})
    assert (len(told(ann)), len(told(ben))) == (1, 1)


def test_a_moderators_decision_is_a_notification_that_the_standing_page_reads(
    ann, moderator, client_of
):
    act(moderator, "warn", ann)
    assert told(ann) == ["A moderator has made a decision about you."]
    client_of(ann).get("/accounts/standing/")
    assert told(ann) == []


def test_old_ones_are_removed(ann, clock):
    for _ in range(2):
        notify(ann.pk, Kind.LAPSED, "/")
        clock.advance(days=46)
    remove_old_notifications()
    assert Notification.objects.count() == 1


async def test_the_count_is_live_on_every_kind_of_page(connect, ann, ben):
    table = await off_loop(started)(ann, ben)
    tabs = [await connect(ann, path) for path in (table, "/ws/lobby/", "/ws/inbox/")]
    await off_loop(notify)(ann.pk, Kind.CHALLENGE, "/t/other/", about=ben)
    for tab in tabs:
        assert "has-unread" in await tab.read_until("Ben has challenged you.")


async def test_a_table_in_view_reads_its_notices_and_a_hidden_tab_does_not(connect, ann, ben):
    table = await off_loop(started)(ann, ben, clock=DAY)
    link = table.get_absolute_url()
    tab = await connect(ann, f"/ws{link}?narrow,hidden")
    await off_loop(notify)(ann.pk, Kind.REMINDER, link)
    await tab.read_until("has-unread")
    await tab.send(ping=tab.version, shows="narrow")
    assert "has-unread" not in await tab.read_until("to-inbox")
    await off_loop(notify)(ann.pk, Kind.TIMED_OUT, link)
    assert "has-unread" not in await tab.read_until("to-inbox")
    assert await off_loop(told)(ann) == []


async def test_a_rematch_is_read_by_whoever_is_looking_at_the_result(connect, ann, ben):
    table = await off_loop(beat)(ann, ben)
    tab = await connect(ben, table)
    await off_loop(rematch_table)(code=table.code, player_id=ann.pk)
    await tab.read_until("to-inbox")
    assert await off_loop(told)(ben) == []


def test_a_page_opens_when_its_notification_cannot_be_marked_as_read(ann, client_of):
    with mock.patch("notifications.middleware.mark_read", side_effect=OperationalError):
        assert client_of(ann).get("/rules/").status_code == 200
