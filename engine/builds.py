"""Finds the compiled build of exactly these sources.

This and the reading of the solver's tables are the engine's only I/O.
A build's folder is named after a hash of the sources, so a stale one is never found.
"""

import hashlib
import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).parent
BUILDS = PACKAGE / "_builds"
SUFFIX = EXTENSION_SUFFIXES[0] if EXTENSION_SUFFIXES else ""


def is_wanted() -> bool:
    return os.environ.get("FAIRHAND_COMPILE", "").strip().lower() not in ("off", "0", "false", "no")


def current_build() -> Path:
    """The folder for a build of the current sources, whether or not it exists yet."""
    fingerprint = hashlib.sha256(SUFFIX.encode())
    for source in sorted(PACKAGE.rglob("*.py")):
        fingerprint.update(source.relative_to(PACKAGE).as_posix().encode() + source.read_bytes())
    return BUILDS / fingerprint.hexdigest()[:16]


def is_built(folder: Path) -> bool:
    """Checks for the library itself, because Docker can copy the folder without its files."""
    return (folder / f"engine.rules__mypyc{SUFFIX}").is_file()


class BuildFinder:
    def __init__(self, folder: Path) -> None:
        self._files = {file.name.removesuffix(SUFFIX): file for file in folder.iterdir()}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self._files[name]) if name in self._files else None


def use_current_build() -> bool:
    """Makes the engine's modules import from the compiled build. Returns False if there is none."""
    if not (is_wanted() and BUILDS.is_dir() and find_spec("librt")):
        return False
    folder = current_build()
    if not is_built(folder):
        return False
    sys.meta_path.insert(0, BuildFinder(folder))
    return True
