"""Removes the columns that the last migration copied. PostgreSQL cannot do both in one step."""

from django.db import migrations, models

OLD_FIELDS = {
    "entry": ("names", "player", "partner"),
    "match": ("first", "second", "result", "first_points", "second_points", "is_no_show"),
}


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_names_become_people")]

    operations = [
        *(
            migrations.RemoveField(model, name)
            for model in OLD_FIELDS
            for name in OLD_FIELDS[model]
        ),
        migrations.RenameField("entry", "second_person", "partner"),
        migrations.AlterField(
            "entry",
            "person",
            models.ForeignKey("clubs.person", models.RESTRICT, related_name="entries"),
        ),
    ]
