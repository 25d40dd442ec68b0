import gc
import os
import random
import secrets
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.programs import program

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Compiled kernels are shared between tests and between runs; everything else starts fresh.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")  # Otherwise kernels do not check their indices.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the commands do.
os.environ["LANGUAGE"] = "en"
os.environ.pop("WAYLAND_DISPLAY", None)
# By default, the tests that parse large files spend much of their time looking for garbage.
gc.set_threshold(20_000, 20, 50)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """The user's folders, empty for each test."""
    folder = Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("WORKBENCH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def chance(request, monkeypatch):
    """Seeds the rolls, scatters and matches by the test's name, so that each run is the same.

    The product draws all its fresh seeds by these two calls. Names that must differ between
    files and processes come from `secrets.token_…`, which stays random.
    """
    seeded = random.Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "randbelow", seeded.randrange)
    monkeypatch.setattr(secrets, "randbits", seeded.getrandbits)


@pytest.fixture(scope="session")
def qapp():
    from PySide6.QtCore import Qt

    from workbench_ui.widgets.application import start_application

    application = start_application()
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)  # Tests type in them.
    return application


@pytest.fixture
def cli(capsys, qapp):
    """Runs `workbench ARGUMENT…` in this process and gives `(status, out, err)`."""
    from workbench_ui.cli import main

    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    path = program("chromium")
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield running
        running.close()


@pytest.fixture
def browser(chromium):
    """Headless Chromium, driven by Playwright. It has no pages or storage from an earlier test."""
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture(scope="session")
def moss(tmp_path_factory):
    """A theme that was learned from two maps in our own art."""
    from tests import themed

    return themed.moss(tmp_path_factory.mktemp("moss"))
