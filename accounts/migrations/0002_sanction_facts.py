"""A sanction kept its detail as an English sentence. Now it keeps the facts, for any language."""

import re
from typing import Any

from django.db import migrations, models

SENTENCES = {
    "table": r"Table (\w+)\.",
    "games": r"Games: (\d+)\.",
    "name": r"Log in as (\S+) from now on\.",
    "message": r"“(.*)”",
}


def facts_in(detail: str) -> dict[str, object]:
    for key, sentence in SENTENCES.items():
        if found := re.fullmatch(sentence, detail, re.DOTALL):
            return {key: int(found[1]) if key == "games" else found[1]}
    return {"message": detail}


def keep_facts(apps: Any, schema_editor: Any) -> None:
    for sanction in apps.get_model("accounts", "Sanction").objects.exclude(detail=""):
        sanction.facts = facts_in(sanction.detail)
        sanction.save(update_fields=["facts"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField("sanction", "facts", models.JSONField(default=dict, editable=False)),
        migrations.RunPython(keep_facts, migrations.RunPython.noop),
    ]
