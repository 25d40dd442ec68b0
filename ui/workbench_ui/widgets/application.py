"""The one `QApplication`."""

import os
import sys

from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication, QIcon, QSurfaceFormat
from PySide6.QtWidgets import QApplication

from workbench_resources import resource
from workbench_ui import VERSION


def start_application(*qt_arguments: str) -> QApplication:
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    # Without this, moving a GL widget to another window destroys its buffers.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    if sys.platform == "darwin":
        _prefer_core_profile()
    qInstallMessageHandler(_exit_instead_of_aborting)
    application = QApplication(["workbench", *qt_arguments])
    qInstallMessageHandler(None)
    application.setApplicationName("Level Workbench")
    application.setApplicationVersion(VERSION)
    application.setDesktopFileName("level-workbench")
    application.setWindowIcon(QIcon(str(resource("icons", "workbench.svg"))))
    application.setStyle("Fusion")
    return application


def _exit_instead_of_aborting(level: QtMsgType, _: QMessageLogContext, message: str) -> None:
    """Print Qt's message. If it cannot reach the display, exit where it would dump core."""
    if level is QtMsgType.QtFatalMsg:
        message = (
            "workbench: the window cannot be opened. Check that the display can be reached, and"
            " that Qt's system libraries are installed (`python3 dev.py run` installs them)"
        )
    print(message, file=sys.stderr, flush=True)
    if level is QtMsgType.QtFatalMsg:
        os._exit(2)


def _prefer_core_profile() -> None:
    """Make every OpenGL context a core one, since macOS shares nothing with a legacy one."""
    core = QSurfaceFormat()
    core.setVersion(3, 3)
    core.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    QSurfaceFormat.setDefaultFormat(core)


def start_without_display() -> None:
    """Start enough of Qt to paint into images, text included."""
    if QGuiApplication.instance() is not None:
        return
    if sys.platform == "win32":
        # The offscreen platform finds no fonts there by itself.
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
    start_application("-platform", "offscreen")
