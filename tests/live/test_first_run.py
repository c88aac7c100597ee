"""scripts/run and scripts/setup in a fresh checkout. A stand-in for mypyc takes the place of the
two minutes of compiling, which tests/live/test_builds.py sees the result of."""

import os
import shutil
import signal
import subprocess
import sys
from ipaddress import ip_network

import psutil
import pytest
import yaml

from ops import services
from tests.support import installing
from tests.support.sites import ROOT, Server, eventually, site_env

SLOW_MYPYC = """
import os, pathlib, sys, time
from importlib.machinery import EXTENSION_SUFFIXES

def mypycify(*args, **options):
    notes = pathlib.Path(os.environ["PYTHONPATH"])
    (notes / f"{os.getpid()}.pid").touch()
    while not (notes / "finish").exists():
        time.sleep(0.05)
    pathlib.Path("built/engine").mkdir(parents=True)
    pathlib.Path("built/engine/rules__mypyc" + EXTENSION_SUFFIXES[0]).touch()
    sys.exit()
"""


@pytest.fixture
def checkout(tmp_path):
    """With its packages in, and no build of the engine."""
    root = tmp_path / "checkout"
    installing.copy_source(root, without=["tests", "docs"])
    installing.new_environment(root / ".venv")
    (root / ".venv/bin/pip").touch()
    shutil.copy(root / "requirements.txt", root / ".venv/installed.txt")
    (root / "node_modules").mkdir()
    shutil.copy(root / "package-lock.json", root / "node_modules/.installed-dev")
    return root


@pytest.fixture
def env(tmp_path):
    (tmp_path / "mypyc").mkdir()
    (tmp_path / "mypyc/__init__.py").touch()
    (tmp_path / "mypyc/build.py").write_text(SLOW_MYPYC)
    (tmp_path / "tmp").mkdir()
    return site_env(tmp_path, PYTHONPATH=str(tmp_path), TMPDIR=str(tmp_path / "tmp"))


def compilers(folder):
    return [int(note.stem) for note in folder.glob("*.pid")]


def test_the_site_serves_while_the_engine_compiles_and_both_stop_together(checkout, env, tmp_path):
    with Server([checkout / "scripts/run"], env) as server:
        (pid,) = eventually(lambda: compilers(tmp_path), seconds=120)
        assert psutil.Process(pid).nice() == 19
        assert "compiling in the background" in server.log.read_text()
        server.kill()
    eventually(lambda: not psutil.pid_exists(pid) and not list((tmp_path / "tmp").iterdir()))
    assert not (checkout / "engine/_builds").exists()


def test_an_empty_build_is_made_again_once_whoever_asks_or_gives_up(checkout, env, tmp_path):
    def ask(script):
        return subprocess.check_output([sys.executable, "-c", script], cwd=checkout, text=True)

    folder = checkout / ask("from engine.builds import *; print(current_build(), end='')")
    folder.mkdir(parents=True)
    assert ask("import engine; print(engine.COMPILED)") == "False\n"

    command = [sys.executable, checkout / "scripts/compile_engine.py"]
    beside_us = [*command, "--beside", str(os.getpid())]
    with services.running(command, env=env) as interrupted:
        eventually(lambda: compilers(tmp_path))
        with (
            services.running(command, env=env, stderr=subprocess.PIPE) as second,
            services.running(beside_us, env=env, stderr=subprocess.PIPE) as third,
        ):
            assert all(b"ompiling" in each.stderr.readline() for each in (second, third))
            interrupted.send_signal(signal.SIGINT)
            assert interrupted.wait() == 130
            (tmp_path / "finish").touch()
            assert b"from its next start" in third.communicate()[1]
            assert (second.communicate()[1], second.returncode) == (b"", 0)
    assert len(compilers(tmp_path)) == 2
    assert list(folder.iterdir())
    assert not list((tmp_path / "tmp").iterdir())


def test_setup_refuses_a_python_that_the_pins_have_no_wheels_for(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (programs := tmp_path / "bin").mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    pretend = "import sys; sys.version_info = (3, 15, 0)"
    (programs / "python3").write_text(f'#!/bin/sh\nexec {sys.executable} -c "{pretend}; $2"\n')
    (programs / "python3").chmod(0o755)
    done = subprocess.run([tmp_path / "scripts/setup"], env={"PATH": programs}, capture_output=True)
    assert (done.returncode, b"3.13 or 3.14" in done.stderr) == (1, True)


def test_docker_gets_no_local_build_and_a_subnet_for_ipv6():
    assert "engine/_builds" in (ROOT / ".dockerignore").read_text().splitlines()
    network = yaml.safe_load((ROOT / "compose.yaml").read_text())["networks"]["default"]
    (subnet,) = (ip_network(each["subnet"]) for each in network["ipam"]["config"])
    assert subnet.subnet_of(ip_network("fd00::/8"))
