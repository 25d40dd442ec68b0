# The PyInstaller recipe for Linux, Windows and macOS. build.py runs it, after making the icon
# and compiling the kernels.

import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from workbench_ui import VERSION

ROOT = Path(SPECPATH).parent
ICON = {"win32": "icon.ico", "darwin": "icon.icns"}.get(sys.platform)
ICON = ICON and str(ROOT / "build" / ICON)
(KERNELS,) = (ROOT / "build" / "kernels").iterdir()
MANUAL = "workbench_resources/manual"
PACKAGES_WITH_KERNELS = ("art", "core.jit", "planet", "sokoban")

UNUSED_MODULES = """
    tkinter pydoc_data lib2to3 setuptools pkg_resources pytest _pytest hypothesis mypy pygments rich
    pandas playwright greenlet jsonschema PIL.ImageTk PIL.ImageQt PIL.AvifImagePlugin PIL._avif
    readline numba.tests numba.cuda.tests numpy.f2py OpenGL.GLUT OpenGL.Tk OpenGL.GLE
    pyqtgraph.examples pyqtgraph.opengl pyqtgraph.jupyter
    PySide6.QtNetwork PySide6.QtQml PySide6.QtQuick PySide6.QtSql PySide6.QtDBus
""".split()
# Parts of the names of libraries and plug-ins that Qt's hooks collect and nothing here loads.
UNUSED_FILES = """
    Qt6Qml Qt6Quick Qt6Pdf Qt6VirtualKeyboard qtvirtualkeyboard Qt6Network Qt6EglFS Qt6EglFs
    egldeviceintegrations plugins/generic plugins/tls networkinformation qeglfs qlinuxfb qminimal
    qvkkhrdisplay qvnc qgtk3 qpdf qtiff qwebp qwbmp qtga OpenGL/DLLS omppool tbbpool opengl32sw
""".split()
# These must be the desktop's own, to match its graphics drivers, fonts and keyboard maps.
DESKTOP_LIBRARIES = ("libstdc++", "libgcc_s", "libfontconfig", "libfreetype", "libgbm", "libX11")


def is_used(entry):
    name = entry[0].replace("\\", "/")
    if "Qt/translations" in name or "PySide6/translations" in name:
        return name.endswith("qtbase_ko.qm")
    return not any(part in name for part in UNUSED_FILES) and not name.startswith(DESKTOP_LIBRARIES)


def without_orphans(binaries):
    """Drop the system libraries that only the dropped plug-ins needed, such as all of GTK."""
    system = {
        name: source
        for name, source, kind in binaries
        if kind == "BINARY" and name.startswith("lib") and not name.startswith("libpython")
    }
    waiting = [source for name, source, _ in binaries if name not in system]
    while waiting:
        needed = {name for name, _ in get_imports(waiting.pop())}
        waiting += [system.pop(name) for name in needed & system.keys()]
    return [entry for entry in binaries if entry[0] not in system]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {"ProductName": "Level Workbench", "FileDescription": "Level Workbench"}
    facts |= {"ProductVersion": VERSION, "FileVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language]
    )


analysis = Analysis(
    [str(ROOT / "ui" / "workbench_ui" / "__main__.py")],
    pathex=[str(ROOT), str(ROOT / "ui"), str(ROOT / "resources")],
    # Kinds and commands are imported by name, and PyOpenGL picks its platform at run time.
    hiddenimports=[
        *collect_submodules("workbench"),
        *collect_submodules("workbench_ui"),
        *collect_submodules("OpenGL.platform", on_error="ignore"),
        "OpenGL.GL",
        "anyascii._data",
        "_cffi_backend",  # miniaudio imports it from C.
    ],
    datas=[
        (str(KERNELS), "workbench/core/jit/compiled"),
        (str(ROOT / "README.md"), MANUAL),
        (str(ROOT / "CHANGELOG.md"), MANUAL),
        (str(ROOT / "docs"), f"{MANUAL}/docs"),
        *copy_metadata("level-workbench"),  # For its entry points.
        *collect_data_files("workbench_resources", excludes=["**/*.ts"]),
        *collect_data_files("workbench_resources", True, includes=["starters/*/*.py"]),
        *collect_data_files("anyascii"),
        *collect_data_files("qtawesome", includes=["fonts/materialdesignicons6-*"]),
    ],
    excludes=UNUSED_MODULES,
    # A compiled kernel is used only if its stamp matches the source.
    module_collection_mode={f"workbench.{name}": "py" for name in PACKAGES_WITH_KERNELS},
)
analysis.binaries = list(filter(is_used, analysis.binaries))
if sys.platform == "linux":
    analysis.binaries = without_orphans(analysis.binaries)
analysis.datas = list(filter(is_used, analysis.datas))
archive = PYZ(analysis.pure)


def program(name, console):
    version = windows_version() if sys.platform == "win32" else None
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=ICON,
        version=version,
    )


# Windows and macOS need a second program, for starting without a terminal.
programs = [program("workbench", console=True)]
if sys.platform != "linux":
    programs.append(program("Level Workbench", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="level-workbench")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Level Workbench.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="org.levelworkbench.app",
        info_plist={
            "CFBundleExecutable": "Level Workbench",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Level Workbench document",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeExtensions": "dungeon scene planet xsb sok slc".split(),
                }
            ],
        },
    )
