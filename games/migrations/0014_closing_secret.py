from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_engines_pool")]
    operations = [
        migrations.AddField(
            model_name="table",
            name="closing_secret",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
    ]
