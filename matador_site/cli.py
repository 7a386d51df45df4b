"""The entry point behind both `manage.py` and `matador`."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# Settings load before a command does, so what a command needs of them is said here.
COMMAND_DEFAULTS = {
    "runserver": {"MATADOR_DEBUG": "true"},
    "serve": {"MATADOR_COLLECT_STATIC": "true"},
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    for name, value in COMMAND_DEFAULTS.get(command, {}).items():
        os.environ.setdefault(name, value)
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "matador_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(f"Matador cannot start: {error}")
    execute_from_command_line(sys.argv)
