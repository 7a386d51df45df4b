from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0021_one_device")]

    operations = [
        # The one stored heartbeat is kept, so that the time of the upgrade counts as downtime.
        migrations.AddField("heartbeat", "process", models.CharField(default="", max_length=300)),
        migrations.RemoveField("heartbeat", "id"),
        migrations.AlterField(
            "heartbeat",
            "process",
            models.CharField(max_length=300, primary_key=True, serialize=False),
        ),
        migrations.AddField("heartbeat", "back_at", models.DateTimeField(null=True)),
    ]
