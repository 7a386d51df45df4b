"""Apart from 0004, because PostgreSQL cannot alter a table whose rows have just been changed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_fill_in_corrections")]

    operations = [
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("rating", "table", "correction"), name="a_game_is_rated_once"
            ),
        ),
    ]
