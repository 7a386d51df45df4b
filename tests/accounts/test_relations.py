"""What happens to every relation to a user on a guest's sign-up, a download and a deletion."""

import json

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.core import serializers
from django.db import connection

from accounts.models import User
from accounts.people.blocking import set_block
from accounts.people.following import follow
from accounts.people.names import release_name
from api.tokens import make_token
from games.models import Conduct, Seek
from games.services.play.chat import say
from games.services.players.deletion import delete_account
from games.services.players.guests import adopt_guest
from games.services.seating.departures import stand_up
from moderation.services.reports import report_player
from notifications.kinds import Kind
from notifications.services import choose_topics, notify
from notifications.subscriptions import subscribe
from study.models import Review
from study.services.progress import mark_solved
from tests.clubs.night import a_match
from tests.factories import PASSWORD
from tests.play import beat, seated, started
from tests.puzzles.solving import fail, todays
from tests.staff import act

CARRIED, ERASED = "carried over", "erased"
NO_GUESTS = "a guest has none"
UNNAMED = "kept for other people's sake, and shown under no name"
# For each relation: its fate when a guest signs up, its key in the download, its fate on deletion.
RELATIONS = {
    "account.EmailAddress.user": (NO_GUESTS, "email_addresses", ERASED),
    "accounts.Block.blocker": (CARRIED, "blocked", ERASED),
    "accounts.Block.blocked": (CARRIED, None, ERASED),  # Players may not learn who blocks them.
    "accounts.Follow.follower": (CARRIED, "following", ERASED),
    "accounts.Follow.followed": (CARRIED, None, ERASED),  # Nor who follows them.
    "accounts.FormerName.owner": (NO_GUESTS, None, ERASED),  # Only a hash.
    "accounts.Sanction.player": (CARRIED, "sanctions", UNNAMED),
    "accounts.Sanction.issued_by": (NO_GUESTS, None, UNNAMED),  # It is about someone else.
    "accounts.Token.player": (NO_GUESTS, "tokens", ERASED),
    "accounts.User_groups.user": (NO_GUESTS, None, ERASED),
    "accounts.User_user_permissions.user": (NO_GUESTS, None, ERASED),
    "admin.LogEntry.user": (NO_GUESTS, None, UNNAMED),
    "clubs.Change.director": (NO_GUESTS, None, UNNAMED),  # It is on the event's page.
    "clubs.Club.written_by": (NO_GUESTS, "clubs", UNNAMED),
    "clubs.Event.written_by": (NO_GUESTS, None, UNNAMED),
    "clubs.Member.player": (NO_GUESTS, "clubs", ERASED),
    "clubs.Person.player": (NO_GUESTS, "club_people", UNNAMED),
    "clubs.Person.written_by": (NO_GUESTS, None, UNNAMED),
    "games.Conduct.player": (NO_GUESTS, "conduct", ERASED),
    "games.Departure.player": (CARRIED, "tables_left", UNNAMED),
    "games.Message.author": (CARRIED, "messages", ERASED),
    "games.Rating.player": (NO_GUESTS, "ratings", UNNAMED),
    "study.Review.asked_by": (CARRIED, None, UNNAMED),  # Only its place in the queue.
    "study.SolvedStep.player": (CARRIED, "course", ERASED),
    "games.Seat.player": (CARRIED, "games", UNNAMED),
    "games.Seek.player": (NO_GUESTS, None, ERASED),  # It lasts for seconds.
    "games.Table.host": (CARRIED, "games", UNNAMED),
    "moderation.Case.subject": (CARRIED, None, UNNAMED),  # It would name who reported them.
    "moderation.ModerationEntry.moderator": (NO_GUESTS, None, UNNAMED),
    "moderation.ModerationEntry.player": (CARRIED, "sanctions", UNNAMED),
    "moderation.Report.reporter": (CARRIED, "reports_made", UNNAMED),
    "notifications.Notification.about": (CARRIED, None, UNNAMED),  # It is someone else's.
    "notifications.Notification.player": (CARRIED, "notifications", ERASED),
    "notifications.Subscriber.player": (NO_GUESTS, "muted_notifications", ERASED),
    "notifications.Subscription.player": (NO_GUESTS, "push_subscriptions", ERASED),
    "puzzles.Attempt.player": (CARRIED, "puzzles", ERASED),
    "puzzles.Solver.player": (CARRIED, "puzzle_rating", ERASED),
}
FIELDS = {
    f"{relation.related_model._meta.label}.{relation.field.name}": relation.field
    for relation in User._meta.get_fields(include_hidden=True)
    if relation.auto_created and not relation.concrete
}


def naming(user_id):
    return {
        name
        for name, field in FIELDS.items()
        if field.model.objects.filter(**{field.name: user_id})
    }


def those(column, value):
    return {name for name, fates in RELATIONS.items() if fates[column] == value}


@pytest.fixture
def live_a_little(ben, cat, dev, superuser):
    puzzle = todays()

    def live(user):
        fail(puzzle, user)
        table = started(user, ben)
        say(code=table.code, player_id=user.pk, preset="hello")
        stand_up(code=seated(ben, user).code, player_id=user.pk)
        Review.objects.create(table=table, rounds=1, asked_by=user)
        mark_solved(player=user, lesson="rules", number=1)
        set_block(blocker=user, other=cat, blocked=True)
        set_block(blocker=dev, other=user, blocked=True)
        follow(follower=user, other=ben)
        follow(follower=ben, other=user)
        report_player(reporter=user, subject=ben)
        report_player(reporter=ben, subject=user)
        act(superuser, "mute", user)
        notify(user.pk, Kind.DECLINED, "/", about=ben)
        notify(ben.pk, Kind.DECLINED, "/", about=user)

    return live


@pytest.fixture
def veteran(ann, ben, live_a_little, superuser, client_of):
    """An account that has a row in every one of `RELATIONS`."""
    live_a_little(ann)
    beat(ann, ben)
    release_name(ann)
    make_token(player=ann, name="Mine")
    EmailAddress.objects.create(user=ann, email="ann@example.com")
    choose_topics(player_id=ann.pk, channel="mail", topics=())
    subscribe(player=ann, session=client_of(ann).session, endpoint="https://push.test/")
    event = a_match(ann).event
    event.club.members.create(player=ben)
    event.club.people.create(player=ann)
    Conduct.objects.create(player=ann, strikes=1)
    Seek.objects.create(player=ann, rating=1500)
    ann.is_staff = ann.is_superuser = True
    ann.save()
    ann.groups.add(Group.objects.get())
    ann.user_permissions.add(Group.objects.get().permissions.first())
    act(ann, "warn", ben)
    for by, row in ((ann, ben), (superuser, ann), (superuser, ann.emailaddress_set.get())):
        LogEntry.objects.log_actions(by.pk, [row], 2)
    assert naming(ann.pk) == set(RELATIONS)
    return ann


def test_every_relation_has_its_fate_named():
    assert set(FIELDS) == set(RELATIONS)


def test_all_that_is_a_guests_is_carried_over(guest, ann, live_a_little, client_of):
    live_a_little(guest)
    assert naming(guest.pk) == those(0, CARRIED)
    client_of(guest).post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert naming(ann.pk) == those(0, CARRIED)
    assert not User.objects.filter(pk=guest.pk).exists()
    assert ann.sanctions.in_force("mute").exists()


def test_what_both_had_already_is_merged(guest, ann, live_a_little):
    for user in (guest, ann):
        live_a_little(user)
    set_block(blocker=guest, other=ann, blocked=True)
    adopt_guest(guest=guest, player=ann)
    connection.check_constraints()
    assert (ann.blocks.count(), ann.cases.get().reports.count()) == (1, 2)


def test_a_suspended_guest_stays_suspended_on_signing_up(guest, moderator, client_of):
    act(moderator, "suspend", guest)
    client = client_of(guest)
    client.post(
        "/accounts/signup/", {"username": "Zoe", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert "Suspended until" in client.post("/tables/practice/", follow=True).text
    assert not User.objects.get(username="Zoe").seats.exists()


def test_a_download_has_something_of_each(veteran, client_of):
    data = json.loads(client_of(veteran).post("/accounts/export/").getvalue())
    assert [key for _, key, _ in RELATIONS.values() if key and not data[key]] == []


def test_deleting_erases_what_it_should_and_leaves_the_name_nowhere(veteran):
    delete_account(player=veteran)
    assert naming(veteran.pk) == those(2, UNNAMED)
    models = {field.model for field in FIELDS.values()} | {User}
    stored = "".join(serializers.serialize("json", model.objects.all()) for model in models)
    assert ("Ann" in stored, "ann@" in stored) == (False, False)


def test_a_guest_who_keeps_coming_keeps_their_session(clock, guest, client_of):
    client = client_of(guest)
    for _ in range(4):
        clock.advance(days=29)
        response = client.get("/")
    assert response.cookies["sessionid"]["max-age"] == 90 * 24 * 60 * 60
    assert client.session["guest_id"] == guest.pk
