import pytest
from django.test import Client

from clubs.models import Club, Event
from games.services.players.deletion import delete_account
from moderation.models import ModerationEntry, Report
from tests.clubs.night import Night
from tests.factories import UserFactory
from tests.routes import routes
from tests.staff import act


def test_a_private_club_is_closed_but_for_its_invitation_and_its_projector(club, ann, client_of):
    night, outsider = (
        Night(client_of(ann), club, starts_at="2030-01-01T19:00"),
        client_of(UserFactory()),
    )
    Club.objects.update(is_open=False)
    for name, route in routes():
        if route.startswith(("/e/", "/clubs/<")):
            path = route.replace("<slug:code>", night.event.code).replace("<slug:slug>", club.slug)
            path = path.replace("<int:number>", "1")
            for response in (outsider.get(path, follow=True), outsider.post(path, follow=True)):
                assert response.status_code in {403, 405} or name == "leave_club", name
                assert ("Peña" in response.text, "Friday" in response.text) == (False, False), name
    projector = f"{night.path}projector/?key={night.event.projector_key}"
    assert "Friday" in Client().get(projector).text
    night.post("link")
    assert Client().get(projector).status_code == 403

    old = club.invitation
    client_of(ann).post(f"/clubs/{club.slug}/invitation/")
    for invitation, status in ((old, 403), (Club.objects.get().invitation, 200)):
        outsider.post(f"/clubs/{club.slug}/join/", {"invitation": invitation})
        assert outsider.get(night.path).status_code == status


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("roster", {"names": "Cat"}),
        ("pair", {}),
        ("undo", {"stage": 1}),
        ("result", {"match": 1}),
        ("again", {"match": 1}),
        ("entry", {"entry": 1}),
        ("timer", {"minutes": 5}),
        ("link", {}),
        ("finish", {}),
        ("resume", {}),
        ("repeat", {}),
        ("top", {"top": 2}),
        ("swap", {"one": 1, "other": 2}),
        ("take-back", {"match": 1}),
        ("delete", {}),
    ],
)
def test_only_a_director_runs_an_event(club, ann, ben, client_of, action, fields):
    night = Night(client_of(ann), club)
    assert "Only a director" in night.refused(action, client_of(ben), **fields)
    assert night.event.version == 2


def test_a_club_is_never_left_with_no_director(club, ann, ben, client_of):
    client, path = client_of(ann), club.get_absolute_url()
    for action in ("leave", "remove", "director"):
        assert (
            "needs a director" in client.post(f"{path}{action}/", {"name": "Ann"}, follow=True).text
        )
        assert club.member(ann).is_director
    delete_account(player=ann)
    assert club.member(ben).is_director


def test_a_removed_member_is_withdrawn_and_stays_out(club, ann, ben, cat, client_of):
    night, path = Night(client_of(ann), club), club.get_absolute_url()
    night.post("join", client_of(ben))
    client_of(cat).post(f"{path}remove/", {"name": "Ben"})
    assert club.member(ben)
    client_of(ann).post(f"{path}remove/", {"name": "Ben"})
    assert "invitation" in night.refused("join", client_of(ben))
    assert (club.member(ben), night.data["standings"]) == (None, [])


@pytest.mark.parametrize("name", ["Peña Siete", "new", "七"])
def test_any_name_gets_an_address_of_its_own(club, ben, client_of, name):
    response = client_of(ben).post("/clubs/new/", {"name": name}, follow=True)
    assert (name in response.text, "Private" in response.text, Club.objects.count()) == (
        True,
        True,
        2,
    )


@pytest.mark.parametrize(
    "fields", [{"stages": 16}, {"players": 3}, {"format": "cup"}, {"name": " "}]
)
def test_an_event_past_a_limit_is_refused(club, ann, client_of, fields):
    response = client_of(ann).post(f"/clubs/{club.slug}/events/new/", {"name": "Friday"} | fields)
    assert (response.status_code, "errorlist" in response.text, Event.objects.count()) == (
        400,
        True,
        0,
    )


@pytest.mark.parametrize("kind", ["club", "event"])
def test_a_moderator_removes_a_reported_text_with_the_usual_log(
    club, ann, ben, moderator, client_of, kind
):
    night = Night(client_of(ann), club)
    key, text = (club.slug, "Peña") if kind == "club" else (night.event.code, "Friday")
    client_of(ben).post(f"/report/{kind}/{key}/")
    report = Report.objects.get(case__subject=ann)
    assert "Remove the text" in client_of(moderator).get(report.case.admin_url).text
    act(moderator, "remove_text", report)
    assert (text in report.quote, text in Client().get(night.path).text) == (True, False)
    assert (ModerationEntry.objects.get().verb, ann.sanctions.count()) == ("remove_text", 1)


def test_whoever_joins_a_club_that_has_nobody_left_directs_it(ann, ben, client_of):
    client_of(ann).post("/clubs/new/", {"name": "Lonely", "open": "on"})
    type(ann).objects.filter(pk=ann.pk).update(is_active=False)
    client_of(ben).post("/clubs/lonely/join/")
    assert ben.memberships.get().is_director
