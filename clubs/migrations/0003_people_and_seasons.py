"""Adds people, seasons and the new shape of a match. The next two migrations fill and tidy them."""

from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models import CASCADE, PROTECT, RESTRICT, SET_NULL


def key() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def account(related_name: str) -> Any:
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, PROTECT, null=True, related_name=related_name
    )


FORMATS = [
    ("swiss", "Swiss"),
    ("round_robin", "Round robin"),
    ("knockout", "Knockout"),
    ("drive", "Drive"),
]


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_events_use_jobs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            "Person",
            [
                key(),
                ("club", models.ForeignKey("clubs.club", CASCADE, related_name="people")),
                ("name", models.CharField("name", blank=True, max_length=60)),
                ("written_by", account("+")),
                ("player", account("people")),
                ("head_start", models.PositiveSmallIntegerField(default=0)),
                ("is_retired", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("club", "player"), name="one_person_an_account"
                    ),
                    models.CheckConstraint(
                        condition=~models.Q(name="", player=None), name="person_has_name_or_account"
                    ),
                ]
            },
        ),
        migrations.CreateModel(
            "Season",
            [
                key(),
                ("club", models.ForeignKey("clubs.club", CASCADE, related_name="seasons")),
                ("name", models.CharField("name", max_length=80)),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("best_nights", models.PositiveSmallIntegerField(null=True)),
            ],
            options={"ordering": ("-first_day",)},
        ),
        migrations.AlterField("event", "format", models.CharField(choices=FORMATS, max_length=11)),
        migrations.AddField("event", "zone", models.CharField(blank=True, max_length=64)),
        migrations.AddField("event", "local_time", models.TimeField(null=True)),
        migrations.AddField("event", "repeats_weekly", models.BooleanField(default=False)),
        migrations.AddField(
            "event",
            "follows",
            models.OneToOneField("clubs.event", SET_NULL, null=True, related_name="repeat"),
        ),
        migrations.AddField("event", "is_outside_season", models.BooleanField(default=False)),
        migrations.AddField(
            "event",
            "seed_event",
            models.ForeignKey("clubs.event", SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField("event", "seed_day", models.DateField(null=True)),
        migrations.AddField("event", "is_stopped", models.BooleanField(default=False)),
        migrations.AddField("event", "day", models.DateField(null=True)),
        migrations.AddField(
            "entry",
            "person",
            models.ForeignKey("clubs.person", RESTRICT, null=True, related_name="entries"),
        ),
        migrations.AddField(
            "entry",
            "second_person",
            models.ForeignKey("clubs.person", RESTRICT, null=True, related_name="+"),
        ),
        migrations.AddField("entry", "rank", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("entry", "wins", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("entry", "difference", models.SmallIntegerField(default=0)),
        migrations.AddField("entry", "is_winner", models.BooleanField(default=False)),
        migrations.AlterField(
            "match", "first", models.ForeignKey("clubs.entry", CASCADE, null=True, related_name="+")
        ),
        migrations.AddField("match", "slot", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("match", "sides", models.JSONField(default=list)),
        migrations.AddField("match", "head_starts", models.JSONField(default=list)),
        migrations.AddField("match", "has_result", models.BooleanField(default=False)),
        migrations.AddField("match", "winner", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("match", "points", models.JSONField(default=list)),
        migrations.AddField("match", "absent", models.JSONField(default=list)),
    ]
