"""`serve`, started again whenever it dies. Each is forked, which saves it seconds of imports."""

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
from django.urls import reverse
from django.utils.module_loading import import_string


def load():
    """Import and compile. It opens no database, and so carries nothing over a kill."""
    for name in ("matador_site.management.commands.serve", "games.routing"):
        import_module(name)
    for name in settings.MIDDLEWARE:
        import_string(name)
    MigrationLoader(None)
    reverse("home")
    validate_email("compiles@its.patterns")
    jinja = engines["jinja2"].env
    for name in jinja.list_templates():
        jinja.get_template(name)
    # Each server would index the static files, and start a process for reviews.
    settings.SERVESTATIC_USE_FINDERS = settings.SERVESTATIC_USE_STATIC_ROOT = False
    chores, jobs = import_module("realtime.chores").chores, import_module("realtime.jobs")
    chores[:] = [chore for chore in chores if chore.work != jobs.kinds["review"].run_next_job]
    # In place of waiting for a killed process's claims to run out.
    jobs.CLAIM = timedelta(seconds=1)


def main():
    # Or else each server's first collection would copy all the memory that it shares.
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
