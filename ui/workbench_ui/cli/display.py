"""Qt aborts without a display, so the commands that need one ask first."""

import os
import sys

from workbench.core import DocumentError, Text

_SIGNS_OF_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def require_display() -> None:
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, _SIGNS_OF_A_DISPLAY)):
        return
    raise DocumentError(
        Text(
            "there is no display to open the window on. Run this from a desktop, over `ssh -X`"
            " or under `xvfb-run -a`. The commands new, info, check, convert and solve need none"
        )
    )
