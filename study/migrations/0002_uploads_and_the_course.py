"""Uploaded records, each side's chances in a review, and progress through the course."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.tables


def drop_jobs(apps: Any, schema_editor: Any) -> None:
    apps.get_model("realtime", "Job").objects.filter(kind="upload").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField()),
                ("rounds_done", models.PositiveSmallIntegerField(default=0)),
                ("rows", models.JSONField(default=list)),
                ("chances", models.JSONField(default=list)),
                (
                    "code",
                    models.CharField(
                        default=games.models.tables.new_code, max_length=12, unique=True
                    ),
                ),
                ("text", models.TextField()),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="review",
            name="chances",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="SolvedStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lesson", models.SlugField(db_index=False)),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="solved_steps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "lesson", "number"), name="one_row_a_step"
                    )
                ],
            },
        ),
        migrations.RunPython(migrations.RunPython.noop, drop_jobs),
    ]
