"""The samples that each release left behind, and ways to run today's code on them."""

import gzip
import json
import shutil
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psycopg

from tests.support.programs import Program
from tests.support.sites import new_database, site_env
from tests.support.staff import Browser

HERE = Path(__file__).parent
PASSWORD = "seven of clubs"


def clock_set_to(moment):
    """Tokens and sessions expire, so a sample is opened on the day that it was made."""
    return {"PYTHONPATH": str(HERE / "clock"), "SECONDS_BACK": str(time.time() - moment)}


@dataclass(frozen=True)
class Release:
    folder: Path

    @cached_property
    def facts(self):
        return json.loads(self.unzipped("facts.json"))

    def unzipped(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    def env(self, data, **settings):
        return site_env(data, **clock_set_to(self.facts["made_at"]), **settings)

    def on_sqlite(self, data):
        (data / "fairhand.sqlite3").write_bytes(self.unzipped("fairhand.sqlite3"))
        shutil.copy(self.folder / "secret-key", data)
        return self.env(data)

    def on_postgres(self, data):
        url = new_database()
        with psycopg.connect(url) as connection:
            connection.execute(self.unzipped("postgres.sql"))
        shutil.copy(self.folder / "secret-key", data)
        return self.env(data, DATABASE_URL=url)


RELEASES = [Release(facts.parent) for facts in sorted(HERE.glob("*/facts.json.gz"))]


class Returning(Program):
    """A program that has a token already."""

    def __init__(self, server, token):
        self.server, self.headers = server, {"Authorization": f"Bearer {token}"}


class Visitor(Browser):
    """A browser whose forms must all succeed."""

    def submit(self, path, **form):
        return super().submit(path, **form).raise_for_status()


def differences(old, new, place=""):
    """Where an answer no longer says what it said. It may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "<missing>"), f"{place}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from differences(was, now, f"{place}/{index}")
    elif old != new:
        yield f"{place}: was {old!r:.200}, is {new!r:.200}"
