"""Moderators, and acting as one."""

from django.contrib.auth.models import Group

from games.services.moderation.authority import GROUP_NAME, Warrant
from tests.factories import UserFactory


def make_moderator(name):
    moderator = UserFactory(username=name, is_staff=True)
    moderator.groups.add(Group.objects.get(name=GROUP_NAME))
    return moderator


def by(moderator, reason="For a reason"):
    return {"warrant": Warrant(moderator, reason)}
