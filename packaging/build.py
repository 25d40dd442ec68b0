"""Make the desktop build and its downloads in dist/. `python3 dev.py build` runs this."""

import argparse
import gc
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import PyInstaller.__main__
from debian import make_package
from notices import notices
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader
from trial import try_build, try_installs, try_package

from workbench_resources import resource
from workbench_ui import VERSION

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK, DIST = ROOT / "build", ROOT / "dist"
FOLDER = DIST / "level-workbench"
ICON = resource("icons", "workbench.svg")
MOST_MEGABYTES = 400
PROCESSOR = "x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic"
"""The oldest that the shipped kernels run on. NumPy asks for the same."""

_COMPILE = """
from workbench.sokoban import solver
from workbench.sokoban import worker_tasks
solver.warm_up("fast")
worker_tasks.load_all_kernels()

import workbench
from workbench.planet import simulate
from workbench.planet.play.match import warm_up
from workbench.planet.surface import surface_of
board = workbench.new("planet", players=2, balance=False)
simulate(board, 1)
warm_up(surface_of(board))

import tempfile
from pathlib import Path
from scripts.sample_cave import write_sample
from workbench.dungeon import add_theme
from workbench.dungeon.themes import dressing
with tempfile.TemporaryDirectory() as folder:
    theme = workbench.learn(write_sample(Path(folder), 1))
    dressing.warm_up(add_theme(workbench.new("dungeon"), theme))
"""


def make_icon() -> None:
    if suffix := {"win32": "ico", "darwin": "icns"}.get(sys.platform):
        reader = QImageReader(str(ICON))
        reader.setScaledSize(QSize(256, 256))
        WORK.mkdir(exist_ok=True)
        if not reader.read().save(str(WORK / f"icon.{suffix}")):
            sys.exit(f"Qt cannot write icon.{suffix}")


def compile_kernels() -> None:
    """Leaves them in the one folder under build/kernels, where the recipe picks them up."""
    folder = WORK / "kernels"
    shutil.rmtree(folder, ignore_errors=True)
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    environment |= {
        "NUMBA_CACHE_DIR": str(folder),
        "NUMBA_CPU_NAME": PROCESSOR,
        "NUMBA_CPU_FEATURES": "",
    }
    command = [sys.executable, "-W", "ignore::UserWarning", "-c", _COMPILE]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)


def strip_symbols() -> None:
    """A Python built from source carries debugging symbols, and LLVM 19 MB of local names."""
    if sys.platform == "linux":
        files = [*FOLDER.glob("_internal/libpython*"), *FOLDER.glob("_internal/python3*/**/*.so")]
        if files:
            subprocess.run(["strip", "--strip-debug", *files], check=True)
        llvm = FOLDER / "_internal" / "llvmlite" / "binding" / "libllvmlite.so"
        subprocess.run(["strip", "--strip-unneeded", llvm], check=True)


def add_extras() -> None:
    if sys.platform == "darwin":
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        shutil.move(DIST / "Level Workbench.app", FOLDER)
        (FOLDER / "workbench").symlink_to("Level Workbench.app/Contents/MacOS/workbench")
    elif sys.platform == "win32":
        shutil.copy(HERE / "add-to-desktop.cmd", FOLDER)
    else:
        shutil.copy(HERE / "add-to-desktop.sh", FOLDER)
        (FOLDER / "share").mkdir()
        shutil.copy(ICON, FOLDER / "share" / "level-workbench.svg")
        for name in ("level-workbench.desktop", "level-workbench.xml"):
            shutil.copy(HERE / name, FOLDER / "share")
    shutil.copy(ROOT / "LICENSE", FOLDER)
    (FOLDER / "NOTICES.txt").write_text(notices(FOLDER), "utf-8")


def make_archive() -> Path:
    name = DIST / f"level-workbench-{VERSION}-{platform.system()}-{platform.machine()}".lower()
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(name), "zip", DIST, FOLDER.name))
    with tarfile.open(f"{name}.tar.gz", "w:gz", compresslevel=3) as archive:
        archive.add(FOLDER, FOLDER.name)
    return Path(f"{name}.tar.gz")


def main() -> None:
    parser = argparse.ArgumentParser("dev.py build", description=__doc__)
    parser.add_argument("--try", dest="trial", action="store_true", help="unpack it and run it")
    parser.add_argument(
        "--try-installs", action="store_true", help="instead, install a wheel and from git, and run"
    )
    arguments = parser.parse_args()
    if arguments.try_installs:
        try_installs(ROOT, WORK)
        return
    make_icon()
    compile_kernels()
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"]
    gc.set_threshold(100_000)  # Or PyInstaller spends a sixth of its analysis on collecting.
    PyInstaller.__main__.run([*options, str(HERE / "workbench.spec")])
    strip_symbols()
    add_extras()
    megabytes = sum(file.lstat().st_size for file in FOLDER.rglob("*")) / 1e6
    print(f"{FOLDER}: {megabytes:.0f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"The build is larger than {MOST_MEGABYTES} MB.")
    archive = make_archive()
    package = make_package(FOLDER, VERSION) if shutil.which("dpkg-deb") else None
    for file in filter(None, (archive, package)):
        print(f"{file}: {file.stat().st_size / 1e6:.0f} MB", flush=True)
    if arguments.trial:
        try_build(archive)
        if package:
            try_package(package, FOLDER)


if __name__ == "__main__":
    main()
