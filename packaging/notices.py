"""The licence notices of everything that a build holds."""

import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

_PREFACE = """\
Level Workbench is under the MIT licence: see LICENSE. This build also holds the software below.

Qt and PySide6 are used unchanged under the GNU LGPL, version 3. Their libraries are separate files
in this folder, which you may replace. Their source is at https://code.qt.io, and the notices of the
software that Qt itself holds are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

The icons are Material Design Icons, by Pictogrammers, under the Apache licence 2.0."""
_NOTICE_NAMES = ("LICEN", "COPYING", "NOTICE")


def notices(build: Path) -> str:
    sections = {"Level Workbench": _PREFACE}
    python = [
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    ]
    sections["Python"] = _texts(python) or "Under the Python Software Foundation licence."
    for package in _dependencies():
        files = [Path(str(file.locate())) for file in package.files or ()]
        text = _texts(list(filter(_is_notice, files)))
        named = package.metadata.get("License-Expression") or package.metadata.get("License")
        sections[f"{package.name} {package.version}"] = text or f"Licence: {named}"
    for name in _debian_packages(build):
        sections[name] = _texts([Path("/usr/share/doc", name, "copyright")])
    if any(build.rglob("libcrypto*")):
        sections["OpenSSL"] = "Copyright The OpenSSL Project Authors, under the Apache licence 2.0."
    for file in sorted(Path(__file__).with_name("licenses").iterdir()):
        sections[file.stem] = _texts([file])
    rule = "=" * 80
    return "".join(f"{rule}\n{name}\n{rule}\n{text}\n\n" for name, text in sections.items() if text)


def _is_notice(file: Path) -> bool:
    """Qt's wheels also offer its commercial licence, which is not the one that we use."""
    return file.name.upper().startswith(_NOTICE_NAMES) and "Commercial" not in file.name


def _texts(files: list[Path]) -> str:
    return "\n".join(file.read_text("utf-8", "replace") for file in files if file.is_file())


def _dependencies() -> Iterator[metadata.Distribution]:
    waiting, seen = ["level-workbench"], set()
    while waiting:
        for line in metadata.requires(waiting.pop()) or ():
            needed = Requirement(line)
            if needed.marker is None or needed.marker.evaluate({"extra": ""}):
                package = metadata.distribution(needed.name)
                if package.name not in seen:
                    seen.add(package.name)
                    waiting.append(package.name)
                    yield package


def _debian_packages(build: Path) -> list[str]:
    """The packages that the system libraries in the build were taken from."""
    libraries = [f"*/{file.name}" for file in build.glob("_internal/lib*.so*")]
    try:
        found = subprocess.run(["dpkg-query", "-S", *libraries], capture_output=True, text=True)
    except FileNotFoundError:
        return []
    return sorted({line.split(":")[0] for line in found.stdout.splitlines()})
