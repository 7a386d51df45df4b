import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_a_game_is_rated_once"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Fault",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.table",
                        verbose_name="table",
                    ),
                ),
                ("version", models.PositiveIntegerField(editable=False)),
                ("failures", models.PositiveIntegerField(verbose_name="failures")),
                ("error", models.TextField(verbose_name="error")),
                (
                    "failed_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last failed"
                    ),
                ),
            ],
            options={
                "verbose_name": "stuck table",
                "verbose_name_plural": "stuck tables",
            },
        ),
        migrations.AlterModelOptions(
            name="review",
            options={"verbose_name": "failing review", "verbose_name_plural": "failing reviews"},
        ),
        migrations.AddField(
            model_name="review",
            name="asked_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="error",
            field=models.TextField(blank=True, verbose_name="error"),
        ),
        migrations.AddField(
            model_name="review",
            name="failures",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="failures"),
        ),
        migrations.AddField(
            model_name="review",
            name="watched_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="worked_at",
            field=models.DateTimeField(null=True),
        ),
    ]
