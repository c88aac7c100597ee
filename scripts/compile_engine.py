"""Compiles the engine with mypyc, unless it is built already. Without a compiler it stays plain."""

import argparse
import os
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[1]
MUST_STAY_PLAIN = {"__init__.py", "builds.py", "native.py"}
NOT_WORTH_THE_WAIT = {"record.py", "replay.py", "solo.py", "thinking.py"}
IN_THE_BACKGROUND = (
    "The engine is compiling in the background, once. Everything works meanwhile, "
    "but expert bots and the lab are slow."
)
SETUP = r"""
import re
import runpy
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

modules = mypycify(
    ["--config-file=", *sys.argv[1:]], opt_level="3", debug_level="0", group_name="engine.rules"
)
tighten = runpy.run_path("tighten_c.py")["tighten"]
(code,) = Path("build").rglob("__native_*.c")
code.write_text(tighten(code.read_text(), code.with_suffix(".h").read_text()))
# The optimiser's time goes to what every decision runs, and not to what runs once.
(header,) = Path("build").rglob("__native_internal_*.h")
declarations = header.read_text()
for attribute, names in {
    "cold": r"CPyPy_|__top_level__|Pile____grow|Stock___recycle",
    'optimize("O0")': r"__top_level__",
    "flatten": r"CPyDef_(playout___play_seated|(eights|lastcard)\w+___(apply|choose|play))\(",
    "noinline": r"CPyDef_\w+___(recycle|_grow|points|_pass_hands|view|lowest_count)\("
    r"|CPyDef_lastcard\w+____(challenge|pass|answer_debt|swap_worth|shortest_rival)\(",
}.items():
    marked = f"extern __attribute__(({attribute})) "
    declarations = re.sub(rf"(?m)^extern (?=.*({names}))", marked, declarations)
header.write_text(declarations)
# The rules are many small functions, and run a fifth faster when more of them are inlined.
tuning = ["-include", "hints.h", "--param=max-inline-insns-auto=120"]
# A function has so many checks that, at the default of 90%, its last lines would seem never to run.
tuning += ["--param=builtin-expect-probability=100", "-fno-plt", "-fno-tree-slp-vectorize"]
for module in modules:
    if module.name.endswith("__mypyc"):
        quiet = "-Wno-unused-command-line-argument"  # Clang has no use for `--param`.
        module.extra_compile_args = [*module.extra_compile_args, *tuning, quiet, "-Wno-error"]
setup(name="engine", packages=[], ext_modules=modules, script_args=["build_ext", "-b", "built"])
"""


def has_compiler() -> bool:
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    headers = Path(sysconfig.get_path("include")) / "Python.h"
    return os.name == "posix" and shutil.which(compiler) is not None and headers.exists()


def ensure_build(server: int | None = None) -> Path | None:
    """Compiles the engine if needed. Returns the build's folder, or None if it stays uncompiled.

    `server` is the process id of a parent that is already serving the site. The compiler then runs
    at the lowest priority, and stops when the server does.
    """
    # Loaded by path, because importing `engine` would load the build that is about to be replaced.
    builds = SimpleNamespace(**runpy.run_path(str(ROOT / "engine/builds.py")))
    target = Path(builds.current_build())
    if not builds.is_wanted():
        return None
    if builds.is_built(target):
        return target
    if not has_compiler():
        return _stay_plain("There is no C compiler, or Python's headers are missing")
    if server:
        os.nice(19)
    _say(IN_THE_BACKGROUND if server else "Compiling the engine, once. It takes a minute or two.")
    with _one_at_a_time(server):
        target = Path(builds.current_build())  # The sources may have changed during the wait.
        if not builds.is_built(target):
            with tempfile.TemporaryDirectory(prefix="fairhand-compile-") as scratch:
                if failure := _compile(Path(scratch), server):
                    return _stay_plain(f"{failure[-2000:]}\nCompiling failed")
                shutil.rmtree(target.parent, ignore_errors=True)
                _gather(Path(scratch) / "built", target)
    if server:
        _say("The engine is compiled. The site will use it from its next start.")
    return target


@contextmanager
def _one_at_a_time(server: int | None) -> Iterator[None]:
    """Waits for any other compile. The system releases the lock even if this process is killed."""
    import fcntl

    with (ROOT / "engine/builds.py").open() as lock:
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                _pause(server)
            except OSError:
                break  # Some network file systems have no such locks.
        yield


def _pause(server: int | None) -> None:
    time.sleep(0.2)
    if server and os.getppid() != server:
        sys.exit()


def _compile(scratch: Path, server: int | None) -> str:
    """Runs mypyc. Returns its output if it failed, and an empty string if it succeeded."""
    ignored = shutil.ignore_patterns("_builds", "__pycache__")
    shutil.copytree(ROOT / "engine", scratch / "engine", ignore=ignored)
    shutil.copy(ROOT / "scripts/compiler_hints.h", scratch / "hints.h")
    sources = [
        path
        for path in scratch.rglob("*.py")
        if path.name not in MUST_STAY_PLAIN | NOT_WORTH_THE_WAIT
    ]
    shutil.copy(ROOT / "scripts/tighten_c.py", scratch)
    command = [sys.executable, "-c", SETUP, *sorted(str(p.relative_to(scratch)) for p in sources)]
    env = os.environ | {"TMPDIR": str(scratch)}
    with (scratch / "log").open("wb") as log:
        # In a group of its own, so that the C compiler can be stopped with it.
        mypyc = subprocess.Popen(
            command, cwd=scratch, env=env, stdout=log, stderr=log, process_group=0
        )
    try:
        while mypyc.poll() is None:
            _pause(server)
    finally:
        if mypyc.returncode is None:
            os.killpg(mypyc.pid, signal.SIGKILL)
            mypyc.wait()
    return (scratch / "log").read_text(errors="replace") + "\n" if mypyc.returncode else ""


def _gather(built: Path, target: Path) -> None:
    """Copies each built file to `target` under its module's name, with one rename at the end."""
    unfinished = target.with_suffix(".part")
    unfinished.mkdir(parents=True)
    for file in built.rglob("*.*"):
        shutil.copy(file, unfinished / ".".join(file.relative_to(built).parts))
    unfinished.rename(target)


def _stay_plain(cause: str) -> Path | None:
    _say(f"{cause}, so the engine will run plain: the same, but slower.")
    return None


def _say(message: str) -> None:
    print(message, file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=int, metavar="PID", help="the server that started this")
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # SystemExit runs the clean-up code.
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    ensure_build(parser.parse_args().beside)
