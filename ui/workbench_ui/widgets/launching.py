"""Handing a map to the editor that it was made in."""

import shutil
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices


def open_in_its_editor(path: Path) -> bool:
    """Start Tiled or LDtk on a file, or else the system's choice. False if there is none."""
    program = shutil.which("ldtk" if path.suffix.lower() == ".ldtk" else "tiled")
    if program:
        return bool(QProcess.startDetached(program, [str(path)])[0])
    # The system is given only what can be a map, since it would run a program.
    is_map = path.suffix.lower() in (".tmx", ".tmj", ".json", ".ldtk")
    return is_map and QDesktopServices.openUrl(QUrl.fromLocalFile(path))
