"""Who is a moderator: the permission, and the group that has it."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from accounts.models import User
from accounts.sanctions.standing import is_suspended

MODERATE = "moderation.moderate"
GROUP_NAME = "Moderators"
GROUP_PERMISSIONS = {
    "accounts": ("view_appeal", "view_sanction", "view_user"),
    "realtime": ("view_job",),
    "games": ("view_message", "view_rating", "view_ratingchange", "view_seat", "view_table"),
    "moderation": ("moderate", "view_case", "view_moderationentry"),
}
"""The Moderators group's permissions. None allows adding, changing or deleting rows directly."""


def is_moderator(user: User) -> bool:
    return user.has_perm(MODERATE) and not is_suspended(user)


def set_up_group(sender: AppConfig, apps: Apps = global_apps, **kwargs: Any) -> None:
    """Make the Moderators group after a migration, or bring it up to date."""
    if not (apps.all_models[sender.label] and apps.all_models["auth"]):
        return
    group, _created = Group.objects.get_or_create(name=GROUP_NAME)
    for label, names in GROUP_PERMISSIONS.items():
        # Create the permissions here, as this can run before Django's own receiver does so.
        create_permissions(global_apps.get_app_config(label), verbosity=0, apps=apps)
        ours = Permission.objects.filter(content_type__app_label=label, codename__in=names)
        group.permissions.add(*ours)
