"""What the games app does after a log-in, and after a migration."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import GUEST_SESSION_KEY, guest_in
from accounts.models import User
from games.services.guests import adopt_guest
from games.services.moderation.authority import set_up_moderators_group


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := guest_in(request.session):
        adopt_guest(guest=guest, player=user)
    request.session.pop(GUEST_SESSION_KEY, None)


@receiver(post_migrate)
def make_moderators_group(sender: AppConfig, apps: Apps = global_apps, **kwargs: Any) -> None:
    if sender.label == "games" and apps.all_models["games"] and apps.all_models["auth"]:
        # This receiver can run before the one with which Django makes them.
        create_permissions(sender, verbosity=0, apps=apps)
        set_up_moderators_group()
