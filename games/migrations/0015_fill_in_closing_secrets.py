"""Store the secret of its last round with each game that has already ended."""

from typing import Any

from django.db import migrations

from games.rules import round_secret


def fill_in(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    ended = tables.filter(status__in=("finished", "aborted")).exclude(moves="")
    for pk, last_secret, moves in ended.values_list("pk", "last_secret", "moves").iterator(100):
        secret = round_secret(bytes.fromhex(last_secret), moves.count("\n"))
        tables.filter(pk=pk).update(closing_secret=secret.hex())


class Migration(migrations.Migration):
    dependencies = [("games", "0014_closing_secret")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
