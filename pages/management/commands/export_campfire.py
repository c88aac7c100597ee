from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from commands.base import NoDatabaseCommand
from pages.browser_packages import HOW_TO_ADD, has_campfire
from pages.campfire_export import export


class Command(NoDatabaseCommand):
    help = "Writes the campfire as static files, for any host. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="new or empty")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = options["folder"].expanduser()
        if not has_campfire():
            raise CommandError(f"A package that the campfire needs is missing. {HOW_TO_ADD}")
        if folder.exists() and any(folder.iterdir()):
            raise CommandError(f"{folder} is not empty, and nothing in it will be overwritten.")
        size = export(folder)
        self.stdout.write(f"Wrote {size / 1e6:.1f} MB to {folder}. Serve it over HTTPS.")
