"""Test, build and try the Windows program on Linux, under Wine. `python3 dev.py wine` runs this.

Wine is not Windows: it has no virus scanner, no native dialogs and no real graphics driver.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pyvirtualdisplay import Display

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / ".tools" / "wine"
PYTHON, ICU, SITE, PREFIX = (WORK / name for name in ("python", "icu", "site", "prefix"))
SYSTEM = PREFIX / "drive_c" / "windows"
VERSION = "3.12"
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
WINDOW_TESTS = ("tests/ui/test_released_home.py", "tests/ui/app/test_file_commands.py")

_NATIVE = "ucrtbase,mscms,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1"
_COLOR_CALLS = "GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW"
_WITHOUT_COPYFILE2 = "import _winapi; del _winapi.CopyFile2\n"


def on_drive_z(*paths: Path) -> str:
    return ";".join("Z:" + str(path).replace("/", "\\") for path in paths)


def run(*command: object, **variables: str) -> None:
    if subprocess.call(list(map(str, command)), cwd=ROOT, env=os.environ | variables):
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def wine(*command: object) -> None:
    """Through pipes, since Windows Python takes nothing else from Wine for a standard stream."""
    environment = os.environ | {
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": f"mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;{_NATIVE}=n,b",
        "WINEPATH": on_drive_z(PYTHON, PYTHON / "Library" / "bin"),
        "PYTHONPATH": on_drive_z(ROOT, ROOT / "ui", ROOT / "resources", ROOT / "packaging", SITE),
        "PYTHONPYCACHEPREFIX": on_drive_z(WORK / "bytecode"),
        "NUMBA_CACHE_DIR": on_drive_z(WORK / "kernels"),
        "LC_ALL": "C.UTF-8",
    }
    words = ["wine", *map(str, command)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(words, cwd=ROOT, env=environment, **pipes) as process:
        process.stdin.close()
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(words)}")


def install(uv: str) -> None:
    conda = ("micromamba", "create", "--yes", "--quiet", "--platform=win-64", "-c", "conda-forge")
    if not PYTHON.exists():
        run(*conda, "-p", PYTHON, f"python={VERSION}", CONDA_OVERRIDE_WIN="10")
        (PYTHON / "DLLs" / "_wmi.pyd").unlink()  # It needs a call that Wine 8 lacks.
    # So does `shutil.copytree`, until it finds that call gone.
    (PYTHON / "Lib" / "site-packages" / "wine.pth").write_text(_WITHOUT_COPYFILE2)
    if not ICU.exists():
        run(*conda, "-p", ICU, "--no-deps", "icu", CONDA_OVERRIDE_WIN="10")
    target = ("--python-platform=x86_64-pc-windows-msvc", f"--python-version={VERSION}")
    pip = (uv, "pip", "install", "--quiet", "--python", sys.executable, *target, "--target", SITE)
    run(*pip, "--only-binary=:all:", "-r", ROOT / "requirements.lock")
    run(*pip, "--no-deps", "--reinstall", ROOT)  # For its entry points.
    if not (SYSTEM / "Fonts" / FONT.name).exists():
        wine("wineboot", "-i")
        wine("winecfg", "-v", "win10")
        add_what_wine_lacks()
        shutil.copy(FONT, SYSTEM / "Fonts")


def add_what_wine_lacks() -> None:
    """Libraries that only forward calls. They are for Wine, and are never shipped."""
    (converters,) = ICU.glob("Library/bin/icuuc[0-9]*.dll")
    version = converters.stem.removeprefix("icuuc")
    for library in (converters, converters.with_name(f"icudt{version}.dll")):
        shutil.copy(library, SYSTEM / "system32")
    wanted = set(re.findall(rb"ucnv_\w+", (SITE / "PySide6" / "Qt6Core.dll").read_bytes()))
    calls = {name: f"icuuc{version}.{name}_{version}" for name in map(bytes.decode, wanted)}
    link_forwarder(SYSTEM / "system32" / "icuuc.dll", calls)
    random = {"ProcessPrng": "advapi32.SystemFunction036"}  # For packages written in Rust.
    link_forwarder(SYSTEM / "system32" / "bcryptprimitives.dll", random)
    nothing = "kernel32.IsDebuggerPresent"
    link_forwarder(PYTHON / "mscms.dll", dict.fromkeys(_COLOR_CALLS.split(), nothing))


def link_forwarder(library: Path, calls: dict[str, str]) -> None:
    definition = WORK / f"{library.stem}.def"
    exports = (f"{name} = {target}" for name, target in calls.items())
    definition.write_text("\n".join([f"LIBRARY {library.name}", "EXPORTS", *exports, ""]))
    run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, definition)


def test() -> None:
    pytest = (PYTHON / "python.exe", "-m", "pytest", "-q", "-p", "no:xvfb", "--tb=short")
    wine(*pytest, "--ignore=tests/ui", "tests")
    wine(*pytest, *WINDOW_TESTS)


def build() -> None:
    wine(PYTHON / "python.exe", "packaging/build.py")


def try_the_build() -> None:
    copy = WORK / "trial"
    shutil.rmtree(copy, ignore_errors=True)
    archive = max((ROOT / "dist").glob("level-workbench-*windows*.zip"), key=os.path.getmtime)
    shutil.unpack_archive(archive, copy)
    program = copy / "level-workbench" / "workbench.exe"
    for name in ("ucrtbase.dll", "mscms.dll"):
        shutil.copy(PYTHON / name, program.parent)
    source = "import sys, pathlib, trial; trial.Trial(*map(pathlib.Path, sys.argv[1:])).run()"
    places = (program, copy, ROOT / "dist" / "pictures-windows")
    wine(PYTHON / "python.exe", "-c", source, *map(on_drive_z, places))


def main() -> None:
    steps = {"test": test, "build": build, "try": try_the_build}
    parser = argparse.ArgumentParser("dev.py wine", description=__doc__)
    parser.add_argument("--uv", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=steps, action="append", help="may be repeated")
    arguments = parser.parse_args()
    with Display(size=(1600, 1000)):
        install(arguments.uv)
        for name in arguments.only or steps:
            steps[name]()


if __name__ == "__main__":
    main()
