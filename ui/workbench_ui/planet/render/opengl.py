"""Finding out whether OpenGL can be used, before any widget depends on it."""

from dataclasses import dataclass
from importlib import import_module

from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from workbench.core import DocumentError, Text

VERSION = (3, 3)
_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
_WITHOUT_WINDOWS = ("offscreen", "minimal", "vnc", "linuxfb")
_GL_RENDERER = 0x1F01


@dataclass(frozen=True)
class Driver:
    is_software: bool
    surface_format: QSurfaceFormat


def load_bindings() -> None:
    """Import PyOpenGL, which is slow and so done on a thread."""
    try:
        import_module("OpenGL.GL")
    except Exception as error:  # What it raises for a missing library differs by system.
        cause = Text("the OpenGL library cannot be loaded ({why})", why=str(error))
        raise DocumentError(cause) from error


def find_driver() -> Driver:
    """Find a driver that will do, or raise `DocumentError`."""
    if (platform := QGuiApplication.platformName()) in _WITHOUT_WINDOWS:
        raise DocumentError(Text("Qt's {platform} platform has no OpenGL", platform=platform))
    wanted = QSurfaceFormat()
    wanted.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    wanted.setVersion(*VERSION)
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    wanted.setDepthBufferSize(24)
    wanted.setStencilBufferSize(8)
    context, surface = QOpenGLContext(), QOffscreenSurface()
    context.setFormat(wanted)
    surface.setFormat(wanted)
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        raise DocumentError(Text("the graphics driver offers no OpenGL 3.3"))
    name = str(context.functions().glGetString(_GL_RENDERER))
    found = context.format().majorVersion(), context.format().minorVersion()
    context.doneCurrent()
    if found < VERSION:
        version = "{}.{}".format(*found)
        raise DocumentError(Text("the driver offers OpenGL {version}, not 3.3", version=version))
    is_software = any(word in name.lower() for word in _SOFTWARE)
    wanted.setSamples(0 if is_software else 4)
    return Driver(is_software, wanted)
