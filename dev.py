#!/usr/bin/env python3
"""Sets up whatever is missing, then runs, tests, measures or builds Level Workbench.

python3 dev.py run [ARGUMENT…]    the `workbench` command
python3 dev.py test [ARGUMENT…]   every check; with arguments, only pytest with them
python3 dev.py programs           install Tiled, poppler, Chromium and others for the tests
python3 dev.py bench [ARGUMENT…]  the benchmarks
python3 dev.py build [--try]      a desktop build in dist/
python3 dev.py ci                 programs, test and build --try, side by side
python3 dev.py wine               test, build and try the Windows program under Wine
python3 dev.py lowest             try the oldest dependencies that pyproject.toml allows
python3 dev.py lock               update requirements.lock from pyproject.toml
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
ENVIRONMENT = ROOT / ".venv"
LOCK = ROOT / "requirements.lock"
EXE = ".exe" if os.name == "nt" else ""
PYTHON_WITHIN = Path("Scripts" if os.name == "nt" else "bin", f"python{EXE}")
PYTHON = ENVIRONMENT / PYTHON_WITHIN

RUN_PACKAGES = """libglib2.0-0 libgl1 libgl1-mesa-dri libegl1 libfontconfig1 libdbus-1-3
    libxkbcommon0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
    fonts-dejavu-core"""
KOREAN_FONT = "fonts-noto-cjk"
DEVELOPMENT_PACKAGES = f"xvfb xauth xdotool binutils {KOREAN_FONT}"
ARCADE = "arcade==3.3.3"
TEST_PROGRAMS = "tiled poppler-utils chromium weston x11-xkb-utils"
# Between them, these open the window on each kind, and read maps, pictures and old encodings.
SAMPLE_OF_TESTS = """tests/io/maps tests/io/test_file_format.py tests/io/test_images.py
    tests/planet/test_file.py tests/sokoban/test_reading.py tests/ui/widgets
    tests/ui/test_every_kind.py::test_every_input_has_a_name_and_takes_the_keyboard"""
BUILD = (PYTHON, ROOT / "packaging" / "build.py")


def call(*command: object, **variables: str) -> None:
    status = subprocess.call([str(part) for part in command], cwd=ROOT, env=os.environ | variables)
    if status:
        sys.exit(status)


def passes(*command: object) -> bool:
    """Run a command beside the tests, and print its output in one piece.

    At a lower priority it lasts nearly as long as they do, and so fills all their pauses.
    """
    lower = ["nice", "-n", "3"] if os.name == "posix" else []
    done = subprocess.run(
        [*lower, *map(str, command)],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    say(f"{' '.join(map(str, command))}\n{done.stdout}")
    return done.returncode == 0


def say(message: str) -> None:
    print(f"dev.py: {message}", file=sys.stderr, flush=True)


def install_system_packages(*lists: str) -> None:
    """Debian and its relatives only; elsewhere Qt's libraries are the desktop's own."""
    if not shutil.which("dpkg-query"):
        return
    query = ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n"]
    rows = subprocess.run(query, capture_output=True, text=True).stdout.replace(",", " ")
    present = {w for row in rows.splitlines() if row.startswith("installed") for w in row.split()}
    missing = [name for name in " ".join(lists).split() if name not in present]
    if not missing:
        return
    say(f"installing system packages: {' '.join(missing)}")
    install = f"apt-get install -y --no-install-recommends {' '.join(missing)}"
    script = f"apt-get update -qq; DEBIAN_FRONTEND=noninteractive {install}"
    command = [*(["sudo"] if os.geteuid() else []), "sh", "-c", script]
    if not shutil.which(command[0]) or subprocess.call(command, stdout=sys.stderr):
        say(f"could not install them. Run this as root, then try again:\n  {install}")
        sys.exit(1)


def find_uv() -> str:
    own = TOOLS / f"uv{EXE}"
    if found := shutil.which("uv") or shutil.which(own):
        return found
    say("fetching uv into .tools/")
    pip = [sys.executable, "-m", "pip"]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:
        install_system_packages("python3-pip ca-certificates")
    call(*pip, "download", "--quiet", "--only-binary=:all:", "--no-deps", "--dest", TOOLS, "uv")
    with zipfile.ZipFile(max(TOOLS.glob("uv-*.whl"))) as wheel:
        program = next(name for name in wheel.namelist() if name.endswith(f"/scripts/{own.name}"))
        own.write_bytes(wheel.read(program))
    own.chmod(0o755)
    return str(own)


def install_environment() -> None:
    inputs = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp, wanted = ENVIRONMENT / "installed", hashlib.sha256(inputs).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    uv = find_uv()
    say("installing the Python packages into .venv/")
    call(uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable, ENVIRONMENT)
    into = ("--quiet", "--python", PYTHON)
    call(uv, "pip", "sync", *into, "--compile-bytecode", "--require-hashes", LOCK)
    call(uv, "pip", "install", *into, "--no-deps", "--no-build-isolation", "--editable", ROOT)
    call(PYTHON, "-m", "compileall", "-q", "workbench", "ui")  # For a quick first start.
    stamp.write_text(wanted)


def install_test_programs() -> None:
    """The tests that need one of these are skipped without it."""
    install_system_packages(TEST_PROGRAMS, "" if shutil.which("npm") else "nodejs npm")
    if not (npm := shutil.which("npm")):
        sys.exit("dev.py: install Node.js, and then run this again")
    options = "--no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error"
    call(npm, "install", "--prefix", ROOT / "tests" / "node", *options.split())
    install_arcade()


def install_arcade() -> None:
    """It pins an older Pillow than ours, and so has an environment of its own."""
    uv, environment = find_uv(), TOOLS / "arcade"
    call(uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable, environment)
    python = environment / PYTHON_WITHIN
    call(uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", python, ARCADE)


def try_lowest_versions(*arguments: str) -> None:
    """Install each dependency at its lower bound, apart from .venv, and run a sample of tests."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    uv, environment = find_uv(), TOOLS / "lowest"
    say("installing the lower bounds into .tools/lowest/")
    call(uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable, environment)
    bounds = [each.replace(">=", "==") for each in project["dependencies"]]
    python = environment / PYTHON_WITHIN
    call(uv, "pip", "install", "--python", python, "--group", "dev", "--editable", ROOT, *bounds)
    call(python, "-m", "pytest", "-q", *(arguments or SAMPLE_OF_TESTS.split()))


def check_everything(*, is_ci: bool) -> None:
    """The checks that use one core run beside the tests, so that no core waits."""
    call(PYTHON, "-m", "ruff", "check")
    call(PYTHON, "-m", "ruff", "format", "--check")
    with ThreadPoolExecutor(1) as beside:
        checks = {
            "mypy": beside.submit(passes, PYTHON, "-m", "mypy"),
            "import-linter": beside.submit(passes, PYTHON.with_name(f"lint-imports{EXE}")),
        }
        try:
            if is_ci:
                checks["the build"] = beside.submit(passes, *BUILD, "--try")
                install_test_programs()
            required = {"WORKBENCH_PROGRAMS": "required"} if is_ci else {}
            call(PYTHON, "-m", "pytest", "-q", "--numprocesses=2", "--dist=worksteal", **required)
            failed = [name for name, check in checks.items() if not check.result()]
        finally:
            beside.shutdown(cancel_futures=True)
    if failed:
        sys.exit(f"dev.py: failed, as shown above: {', '.join(failed)}")


def main(task: str = "", *arguments: str) -> None:
    if task == "lock":
        options = "--universal --python-version 3.11 --generate-hashes --no-header --no-annotate"
        source = ("pyproject.toml", "--group", "dev")
        call(find_uv(), "pip", "compile", "--quiet", *source, *options.split(), "-o", LOCK)
        return
    if task == "programs":
        install_test_programs()
        return
    if task not in ("run", "test", "ci", "bench", "build", "wine", "lowest"):
        sys.exit(__doc__)
    if task == "wine":
        if not shutil.which("micromamba"):
            sys.exit("dev.py: this needs micromamba, to fetch Windows Python. Install it first")
        install_system_packages("wine wine64")
    is_korean = any(os.environ.get(name, "").startswith("ko") for name in ("LANGUAGE", "LANG"))
    for_running = KOREAN_FONT if is_korean else ""
    install_system_packages(RUN_PACKAGES, for_running if task == "run" else DEVELOPMENT_PACKAGES)
    if task in ("build", "ci") and sys.base_prefix == "/usr":
        # PyInstaller needs Python as a shared library, which Debian packages apart.
        install_system_packages("libpython{}.{}".format(*sys.version_info))
    if task == "lowest":
        try_lowest_versions(*arguments)
        return
    install_environment()
    if task == "run":
        # From the caller's folder, so that relative file names mean what they say.
        sys.exit(subprocess.call([PYTHON, "-m", "workbench_ui", *arguments]))
    elif task == "bench":
        call(PYTHON, "-m", "benchmarks", *arguments)
    elif task == "build":
        call(*BUILD, *arguments)
    elif task == "wine":
        call(PYTHON, ROOT / "packaging" / "wine.py", "--uv", find_uv(), *arguments)
    elif task == "test" and arguments:
        call(PYTHON, "-m", "pytest", *arguments)
    else:
        check_everything(is_ci=task == "ci")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
