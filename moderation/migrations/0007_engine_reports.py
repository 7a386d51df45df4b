"""Reports on players whose accuracy is an engine's."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0006_restoring_a_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="figures",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AlterField(
            model_name="report",
            name="concern",
            field=models.CharField(
                choices=[
                    ("name", "Name"),
                    ("message", "Message"),
                    ("game", "Game"),
                    ("text", "A club’s or an event’s text"),
                    ("forfeits", "Repeated forfeit wins over one player"),
                    ("lopsided", "A run of lopsided wins over new accounts"),
                    ("walkouts", "Keeps leaving lost team games"),
                    ("engine", "Plays at the engine’s level in many rated games"),
                ],
                max_length=8,
                verbose_name="concern",
            ),
        ),
    ]
