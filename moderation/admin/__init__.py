"""Moderation's admin pages, and the action buttons that it adds to other apps' admin pages."""

from django.contrib import admin

from accounts.models import Appeal, Sanction, User
from games.models import Message, Table
from moderation.admin import cases, log

admin.site.index_template = "moderation/index.html"
# These models are registered by now, as their apps come earlier in INSTALLED_APPS.
for template, models in {"player": (User, Sanction, Appeal), "game": (Table, Message)}.items():
    for model in models:
        pages = type(admin.site.get_model_admin(model))
        pages.change_form_template = f"moderation/{template}_form.html"
