"""Other people's programs, which check our exports. `python3 dev.py programs` installs them.

A test that misses one is skipped, or fails where `WORKBENCH_PROGRAMS=required`, as in CI.
"""

import os
import shutil
from pathlib import Path

import pytest


def program(name):
    """Its full path."""
    return shutil.which(name) or _missing(name)


def node_modules():
    """The folder that holds the packages of `node/package.json`."""
    folder = Path(__file__).with_name("node") / "node_modules"
    return folder if folder.is_dir() else _missing("the Node packages")


def arcade_python():
    """The Python of the environment that has arcade."""
    found = sorted((Path(__file__).parents[1] / ".tools" / "arcade").glob("*/python*"))
    return found[0] if found else _missing("arcade")


def _missing(what):
    give_up = pytest.fail if os.environ.get("WORKBENCH_PROGRAMS") == "required" else pytest.skip
    give_up(f"{what} must be installed: run python3 dev.py programs")
