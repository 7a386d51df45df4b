"""Runs `serve` again whenever it is killed. Each server is forked, to save seconds of imports."""

import gc
import os
import signal
import sys
from datetime import timedelta
from importlib import import_module

import django
from django.conf import settings
from django.core.management import call_command
from django.core.validators import validate_email
from django.db.migrations.loader import MigrationLoader
from django.template import engines
from django.template.loader import get_template
from django.urls import reverse
from django.utils.module_loading import import_string


def load():
    """Preload code and templates. It opens no database, so that no state survives a kill."""
    for name in ("matador_site.management.commands.serve", "games.routing"):
        import_module(name)
    for name in settings.MIDDLEWARE:
        import_string(name)
    MigrationLoader(None)
    reverse("home")
    validate_email("compiles@its.patterns")
    get_template("base.html")
    jinja = engines["jinja2"].env
    for name in jinja.list_templates():
        jinja.get_template(name)
    # Spare each server from indexing the static files and starting a process for reviews.
    settings.SERVESTATIC_USE_FINDERS = settings.SERVESTATIC_USE_STATIC_ROOT = False
    chores, jobs = import_module("realtime.chores").chores, import_module("realtime.jobs")
    chores[:] = [chore for chore in chores if chore.work != jobs.kinds["review"].run_next_job]
    # The database is already migrated. Each server still checks it, but does not run `migrate`.
    import_module("matador_site.server.preparing").call_command = lambda *arguments, **options: None
    # Shorten claims, so that a killed process's jobs are soon taken up again.
    jobs.CLAIM = timedelta(seconds=1)


def main():
    # Otherwise each server's first garbage collection would copy all the memory that it shares.
    gc.freeze()
    while server := os.fork():
        if (code := os.waitstatus_to_exitcode(os.waitpid(server, 0)[1])) != -signal.SIGKILL:
            sys.exit(code)
    call_command("serve", "--port", sys.argv[1])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
    django.setup()
    load()
    main()
