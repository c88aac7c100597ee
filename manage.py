#!/usr/bin/env python3
"""Fairhand's commands. The installed package gives the same ones as `fairhand`."""

import os
import sys
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"

if __name__ == "__main__":
    # After scripts/setup this works without activating anything.
    if sys.prefix == sys.base_prefix and (VENV / "bin/python").exists():
        os.execv(VENV / "bin/python", [str(VENV / "bin/python"), *sys.argv])

    from ops.cli import main

    main()
