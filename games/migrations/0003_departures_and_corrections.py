import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_moderation_moves_out"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("left", "Left"),
                            ("removed", "Removed"),
                            ("elsewhere", "Elsewhere"),
                            ("kept_apart", "Kept Apart"),
                            ("unable", "Unable"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="ratingchange",
            name="a_game_is_rated_once",
        ),
        migrations.RemoveIndex(
            model_name="rating",
            name="rating_ranks",
        ),
        migrations.AddField(
            model_name="rating",
            name="uncounted",
            field=models.PositiveIntegerField(
                default=0, verbose_name="games that count toward no rank"
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="correction",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="correction"),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="counts",
            field=models.BooleanField(default=True, verbose_name="counts toward a rank"),
        ),
        migrations.AddField(
            model_name="table",
            name="chat_version",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="set_aside_pool",
            field=models.CharField(blank=True, editable=False, max_length=8),
        ),
        migrations.AlterField(
            model_name="conduct",
            name="last_offence",
            field=models.CharField(
                choices=[
                    ("no_show", "you did not turn up for a quick pair"),
                    ("no_move", "you let a rated game run out before your first move"),
                    ("abandoned", "you left a rated game unfinished"),
                ],
                max_length=10,
                verbose_name="last offence",
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=["pool", "-shown", "player", "games", "uncounted", "last_played_at"],
                name="rating_ranks",
            ),
        ),
        migrations.AddField(
            model_name="departure",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="departures",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="departure",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="departures",
                to="games.table",
            ),
        ),
    ]
