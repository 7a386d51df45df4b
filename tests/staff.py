"""Moderators, and acting as one."""

from django.contrib.auth.models import Group

from moderation.actions import ACTIONS
from moderation.services.authority import Authority
from moderation.services.moderators import GROUP_NAME
from tests.factories import UserFactory


def make_moderator(name):
    moderator = UserFactory(username=name, is_staff=True)
    moderator.groups.add(Group.objects.get(name=GROUP_NAME))
    return moderator


def by(moderator, reason="For a reason"):
    return {"authority": Authority(moderator, reason)}


def act(moderator, verb, target, reason="For a reason", **data):
    """Carry out a moderation action. A sanction lasts `hours`: 24 by default, or 0 for good."""
    return ACTIONS[verb].carry_out(
        Authority(moderator, reason), target, {"hours": 24, "at_fault": []} | data
    )
