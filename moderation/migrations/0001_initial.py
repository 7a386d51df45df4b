"""Takes over three tables that `games` made, with their content types and so their permissions."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

MODELS = ("report", "case", "moderationentry")


def relabel(apps: Any, schema_editor: Any) -> None:
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label="games", model__in=MODELS).update(app_label="moderation")
    types.clear_cache()


def empty(apps: Any, schema_editor: Any) -> None:
    """Undo the app. Rows left behind would keep players and games from being deleted."""
    for name in MODELS:
        apps.get_model("moderation", name).objects.all().delete()


STATE = [
    migrations.CreateModel(
        name="Case",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "created_at",
                models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
            ),
            ("closed_at", models.DateTimeField(db_index=True, null=True, verbose_name="closed")),
            (
                "subject",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="cases",
                    to=settings.AUTH_USER_MODEL,
                    verbose_name="player",
                ),
            ),
        ],
        options={
            "verbose_name": "case",
            "verbose_name_plural": "cases",
            "db_table": "games_case",
            "permissions": (("moderate", "Can take moderation actions"),),
        },
    ),
    migrations.CreateModel(
        name="ModerationEntry",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "verb",
                models.CharField(
                    choices=[
                        ("warn", "Warn"),
                        ("mute", "Mute"),
                        ("bar", "Bar from rated play"),
                        ("hide", "Hide from leaderboards"),
                        ("suspend", "Suspend"),
                        ("lift", "Lift"),
                        ("rename", "Rename"),
                        ("remove_message", "Remove the message"),
                        ("abort", "Abort the game"),
                        ("annul", "Annul the game"),
                        ("annul_recent", "Annul all recent games"),
                        ("reset_link", "Issue a password reset link"),
                        ("grant_appeal", "Grant the appeal"),
                        ("reject_appeal", "Reject the appeal"),
                        ("close_case", "Close the case"),
                    ],
                    max_length=16,
                    verbose_name="action",
                ),
            ),
            ("detail", models.TextField(blank=True, verbose_name="detail")),
            ("reason", models.CharField(max_length=500, verbose_name="reason")),
            (
                "created_at",
                models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
            ),
            (
                "moderator",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to=settings.AUTH_USER_MODEL,
                    verbose_name="moderator",
                ),
            ),
            (
                "player",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="moderation_entries",
                    to=settings.AUTH_USER_MODEL,
                    verbose_name="player",
                ),
            ),
        ],
        options={
            "verbose_name": "log entry",
            "verbose_name_plural": "moderation log",
            "db_table": "games_moderationentry",
            "ordering": ("-pk",),
            "default_permissions": ("view",),
        },
    ),
    migrations.CreateModel(
        name="Report",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "concern",
                models.CharField(
                    choices=[
                        ("name", "Name"),
                        ("message", "Message"),
                        ("game", "Game"),
                        ("forfeits", "Repeated forfeit wins over one player"),
                        ("lopsided", "A run of lopsided wins over new accounts"),
                        ("walkouts", "Keeps leaving lost team games"),
                    ],
                    max_length=8,
                    verbose_name="concern",
                ),
            ),
            ("quote", models.CharField(blank=True, max_length=300, verbose_name="name or message")),
            ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
            (
                "created_at",
                models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
            ),
            (
                "case",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="reports",
                    to="moderation.case",
                ),
            ),
            (
                "message",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.SET_NULL,
                    related_name="+",
                    to="games.message",
                ),
            ),
            (
                "reporter",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="reports",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
            (
                "table",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="reports",
                    to="games.table",
                ),
            ),
        ],
        options={
            "db_table": "games_report",
        },
    ),
    migrations.AddConstraint(
        model_name="case",
        constraint=models.UniqueConstraint(
            condition=models.Q(("closed_at", None)), fields=("subject",), name="one_open_case"
        ),
    ),
]


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0002_moderation_moves_out"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=STATE),
        migrations.RunPython(relabel, empty),
    ]
