"""The entry point behind both `manage.py` and `matador`."""

import os
import sys
import tomllib
from importlib import import_module, metadata

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from matador_site.environment import ASSET_DIR, IS_INSTALLED

# Default environment variables by command. They are set here because settings load before it runs.
COMMAND_DEFAULTS = {
    "runserver": {"MATADOR_DEBUG": "true"},
    "serve": {"MATADOR_COLLECT_STATIC": "true"},
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in {"--version", "version"}:
        print(f"Matador {_version()}")
        return
    for name, value in COMMAND_DEFAULTS.get(command, {}).items():
        os.environ.setdefault(name, value)
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "matador_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(f"Matador cannot start: {error}")
    execute_from_command_line(sys.argv)


def _version() -> str:
    if IS_INSTALLED:
        return metadata.version("matador")
    return str(tomllib.loads((ASSET_DIR / "pyproject.toml").read_text())["project"]["version"])
