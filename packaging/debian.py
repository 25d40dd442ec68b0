"""The Linux build as one `.deb`, which installs the program, its menu entry and its file types."""

import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from dev import RUN_PACKAGES

NAME = "level-workbench"
PROGRAM_FOLDER = Path("usr", "lib", NAME)
COMMAND = Path("usr", "bin", "workbench")

_DESKTOP_FILES = {
    f"{NAME}.desktop": "applications",
    f"{NAME}.svg": "icons/hicolor/scalable/apps",
    f"{NAME}.xml": "mime/packages",
}
_CONTROL = """\
Package: {name}
Version: {version}
Architecture: {architecture}
Maintainer: The Level Workbench authors
Installed-Size: {kilobytes}
Depends: libc6 (>= {libc}), libstdc++6, libx11-xcb1, {libraries}
Suggests: fonts-noto-cjk, tiled
Section: graphics
Priority: optional
Description: level editor for grid games that checks the level while you draw it
 Makes Sokoban levels, dungeons, isometric scenes and hex planets, and checks
 whole games that were made in Tiled or LDtk.
"""


def make_package(build: Path, version: str) -> Path:
    """Write the package beside the folder `build`, and return its path."""
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    package = build.with_name(f"{NAME}-{version}-{architecture}.deb")
    control = _CONTROL.format(
        name=NAME,
        version=version,
        architecture=architecture,
        kilobytes=sum(file.lstat().st_size for file in build.rglob("*")) // 1024,
        libc=platform.libc_ver()[1],
        libraries=", ".join(RUN_PACKAGES.split()),
    )
    with tempfile.TemporaryDirectory(dir=build.parent) as scratch:
        root = Path(scratch, NAME)
        _lay_out(build, root)
        (root / "DEBIAN").mkdir()
        (root / "DEBIAN" / "control").write_text(control)
        subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)  # Whatever the umask.
        options = ["--root-owner-group", "-Zzstd", "-z3"]
        subprocess.run(["dpkg-deb", *options, "--build", root, package], check=True)
    return package


def _lay_out(build: Path, root: Path) -> None:
    """Put the build's files under `root`, where they are to be installed."""
    shutil.copytree(build, root / PROGRAM_FOLDER, symlinks=True, copy_function=os.link)
    (root / COMMAND).parent.mkdir()
    (root / COMMAND).symlink_to(f"../lib/{NAME}/workbench")
    for name, place in _DESKTOP_FILES.items():
        folder = root / "usr" / "share" / place
        folder.mkdir(parents=True)
        shutil.copy(build / "share" / name, folder)
