"""Likeness is worked out in Python from here on, and no two users share one."""

from typing import Any

from django.db import migrations, models

import accounts.spelling


def fill_in_likeness(apps: Any, schema_editor: Any) -> None:
    users, seen = apps.get_model("accounts", "User").objects, set()
    for pk, name in list(users.order_by("pk").values_list("pk", "username")):
        key = accounts.spelling.likeness(name)
        users.filter(pk=pk).update(likeness=f"{key}#{pk}" if key in seen else key)
        seen.add(key)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_text_removed")]

    operations = [
        migrations.RemoveField(model_name="user", name="likeness"),
        migrations.AddField(
            model_name="user",
            name="likeness",
            field=models.CharField(default="", editable=False, max_length=90),
            preserve_default=False,
        ),
        migrations.RunPython(fill_in_likeness, migrations.RunPython.noop),
    ]
