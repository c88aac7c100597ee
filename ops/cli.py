"""The entry point behind `manage.py` and `fairhand`."""

import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from ops.serving.tuning import collect_garbage_seldom

# These start without the site's settings: they open no database and write no secret key.
STANDALONE_COMMANDS = {
    "campfire",
    "measure",
    "phh",
    "play",
    "replay",
    "simulate",
    "study",
    "train_solver",
}


def main() -> None:
    collect_garbage_seldom()
    command = sys.argv[1] if len(sys.argv) > 1 else None
    if command in STANDALONE_COMMANDS:
        settings.configure(INSTALLED_APPS=["commands"], USE_I18N=False)
    elif command == "serve" and "--demo" in sys.argv:
        # Do this before the settings load, so that a demo can never write to a real database.
        os.environ["FAIRHAND_DEMO"] = "on"
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        if not settings.configured:
            import_module("config.settings")
    except ImproperlyConfigured as error:
        # Django would go on without settings, and say only that the command is unknown.
        sys.exit(str(error))
    execute_from_command_line()
