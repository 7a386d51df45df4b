"""The moderation app takes these models over. Their tables stay where they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name) for name in ("Report", "Case", "ModerationEntry")
            ]
        )
    ]
