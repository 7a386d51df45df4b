from django.db import migrations

COLUMNS = ("players", "teams", "draw", "target", "free_draw", "crosswise", "round_limit")


class Migration(migrations.Migration):
    dependencies = [("games", "0019_rules_as_one_value")]

    operations = [migrations.RemoveField(model_name="table", name=name) for name in COLUMNS]
