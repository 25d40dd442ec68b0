"""Run the main job from a build or an installation, far from the checkout, as a user would."""

import filecmp
import gzip
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from debian import COMMAND, PROGRAM_FOLDER
from PIL import Image, ImageGrab
from PySide6.QtGui import QImage

import workbench
from scripts.sample_cave import write_sample
from workbench import scene
from workbench.kind_table import KINDS
from workbench_ui.widgets.images import pixels_of

LEVEL = "#######\n#    .#\n#   $ #\n#  @###\n#######\n"
FEWEST_PUSHES = 4
BIG_LEVEL = """\
####################
#....  #    #      #
#....  # $  # $ $  #
#....    $ $  $    #
#....  #    # $ $  #
######### ##### ####
   #   $   #  $    #
   # $   $ # $  $  #
   #  $        $   #
   #       #   @   #
   #################
"""
"""Beyond the search in plain Python, so it takes the kernels."""
PARAMETERS = {
    "dungeon": "--generator templates --floors 2 --width 44 --height 28",
    "scene": "",
    "planet": "--world plates --players 2 --subdivision 6",
}
PLAN = """\
room = [{ name = "Gate", role = "start", keys = [1] }, { name = "Vault", role = "goal" }]
way = [{ between = ["Gate", "Vault"], lock = 1 }]
"""
_NOT_INHERITED = ("PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV", "NUMBA_CACHE_DIR")


def try_build(archive: Path) -> None:
    with _scratch() as scratch:
        shutil.unpack_archive(archive, scratch / "some folder")
        folder = scratch / "some folder" / "level-workbench"
        for path in (folder, *folder.rglob("*")):
            path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
        before = _stamps(folder)
        Trial(folder / "workbench", scratch, archive.parent / "pictures").run()
        _require(not _compiled_kernels(scratch), "the build has compiled nothing")
        # Permissions do not stop root, so look.
        _require(_stamps(folder) == before, "nothing is written into the program's folder")


def try_package(package: Path, build: Path) -> None:
    """It must hold the files of the build, which has had the whole trial, and start them."""
    plan = subprocess.run(["apt-get", "install", "--simulate", package], capture_output=True)
    _require(plan.returncode == 0, "apt can install the package and what it depends on")
    with _scratch() as scratch:
        root = scratch / "root"
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
        names = [path.relative_to(build) for path in build.rglob("*") if path.is_file()]
        same, _, _ = filecmp.cmpfiles(build, root / PROGRAM_FOLDER, names, shallow=False)
        _require(same == names, "the package holds the build")
        Trial(root / COMMAND, scratch, package.parent / "pictures").read_manual()


def try_installs(checkout: Path, work: Path) -> None:
    pip = ["-m", "pip", "--quiet"]
    for name in ("wheel", "git"):
        with _scratch() as scratch:
            subprocess.run([sys.executable, "-m", "venv", scratch / "env"], check=True)
            programs = scratch / "env" / ("Scripts" if os.name == "nt" else "bin")
            source = f"git+{checkout.as_uri()}"
            if name == "wheel":
                build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch]
                subprocess.run(build, cwd=checkout, check=True)
                source = str(next(scratch.glob("*.whl")))
            subprocess.run([programs / "python", *pip, "install", source], check=True)
            Trial(programs / "workbench", scratch, work / f"pictures-{name}").run()
            _require(_compiled_kernels(scratch), "the kernels are kept for the next launch")


class Trial:
    def __init__(self, program: Path, scratch: Path, pictures: Path) -> None:
        self._program = program
        self._scratch = scratch
        self._pictures = pictures
        self._environment = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        self._environment |= {"PATH": "", "WORKBENCH_HOME": str(scratch / "home"), "LANGUAGE": "en"}
        pictures.mkdir(parents=True, exist_ok=True)

    def run(self) -> None:
        self._solve()
        self._advise()
        for kind, parameters in PARAMETERS.items():
            self._workbench("new", kind, *parameters.split(), "-o", f"new.{kind}")
            self._workbench("check", f"new.{kind}")
            self._export(kind, f"new.{kind}")
        self._export("sokoban", "solved.sok")
        self._import()
        self._check_game()
        self._plan_and_dress()
        self._take_kit()
        games = json.loads(self._workbench("simulate", "new.planet", "--games", "40", "--json"))
        _require(sum(games["wins"]) == 40, "bots play the planet")
        if sys.platform == "linux":
            self.read_manual()
        pictures = {name: self._screenshot(name) for name in ("level.xsb", *self._documents())}
        for name, pixels in pictures.items():
            height, width, _ = pixels.shape
            view = pixels[height // 4 : -height // 4, width // 3 : -width // 3]
            _require(_has_pictures(view), f"the window draws {name}")
        korean = self._screenshot("new.dungeon", "korean.png", LANGUAGE="ko")
        menus_differ = not np.array_equal(korean[:24], pictures["new.dungeon"][:24])
        _require(menus_differ or sys.platform != "linux", "the menus follow the language")

    def read_manual(self) -> None:
        """Start the program with no file, and open the manual by its key."""
        with subprocess.Popen([self._program], env=self._environment) as program:
            try:
                window = _wait_for_window("Level Workbench")
                _require(_comes_to_show(window, _has_pictures), "the welcome page has its pictures")
                _xdotool("windowfocus", "--sync", window, "sleep", "0.5", "key", "shift+F1")
                manual = _wait_for_window("Manual")
                _require(_comes_to_show(manual, _has_a_page_of_text), "the manual opens")
                ImageGrab.grab().save(self._pictures / "manual.png")
            finally:
                program.kill()

    def _documents(self) -> list[str]:
        return sorted(file.name for file in self._scratch.glob("new.*"))

    def _solve(self) -> None:
        (self._scratch / "level.xsb").write_text(f"{LEVEL}\n{BIG_LEVEL}")
        command = ("solve", self._scratch / "level.xsb", "--json")
        answer = json.loads(self._workbench(*command, "--mode", "pushes", "--levels", "1"))
        _require(sum(map(str.isupper, answer["moves"])) == FEWEST_PUSHES, "a level is solved")
        started = time.monotonic()
        answer = json.loads(self._workbench(*command, "--levels", "2"))
        seconds = time.monotonic() - started
        _require(
            answer["status"] == "solved", f"a big level is solved, {seconds:.1f} s from launch"
        )
        compiled = _compiled_kernels(self._scratch)
        answers = self._workbench(*command, "--jobs", "2", folder=self._pictures).splitlines()
        _require([json.loads(line)["status"] for line in answers] == ["solved"] * 2, "workers run")
        _require(_compiled_kernels(self._scratch) == compiled, "the next launch compiles nothing")
        self._workbench(*command, "--optimize", "--time-limit", "1", "-o", "solved.sok")

    def _advise(self) -> None:
        level = ("level.xsb", "--levels", "1", "--json")
        rating = json.loads(self._workbench("rate", *level))
        _require(0 <= rating["difficulty"] <= 100, "a level is rated")
        offers = self._workbench("improve", *level, "--goal", "harder", "--time-limit", "2")
        _require(json.loads(offers.splitlines()[0])["moves"], "a harder level is suggested")
        self._workbench("new", "sokoban", "-o", "generated.sok")

    def _export(self, kind: str, document: str) -> None:
        """To every format that the checkout has, so that one which the build lacks is found."""
        names = [f"{kind}{export.suffix}" for export in KINDS.named(kind).exports()]
        for name in names:
            self._workbench("convert", document, name)
        written = all((self._scratch / name).stat().st_size for name in names)
        _require(written, f"it exports {' '.join(names)}")

    def _import(self) -> None:
        packed = self._scratch / "level.xsb.gz"
        packed.write_bytes(gzip.compress(f"; Žluťoučký kůň\n{LEVEL}".encode("cp1250")))
        names = ("dungeon.tmx", "dungeon.ldtk", "scene.tmx", packed.name)
        kinds = [json.loads(self._workbench("info", name, "--json"))["kind"] for name in names]
        _require(kinds == ["dungeon", "dungeon", "scene", "sokoban"], f"it opens {' '.join(names)}")

    def _check_game(self) -> None:
        self._workbench("init", "--example", "isle")
        found = json.loads(self._workbench("check", "isle", "--json", status=1))
        codes = {problem["code"] for problem in found["problems"]}
        _require({"link-missing-map", "key-behind-lock"} <= codes, "a game is checked by its rules")
        self._export("game", "isle")
        shutil.copytree(self._scratch / "isle" / "maps", self._scratch / "maps")
        _require("7 maps" in self._workbench("init", "maps"), "a game's rules are drafted")

    def _plan_and_dress(self) -> None:
        (self._scratch / "plan.toml").write_text(PLAN)
        self._workbench("learn", write_sample(self._scratch, 1), "-o", "moss.theme")
        options = ["--plan", "plan.toml", "--theme", "moss.theme", "--stock"]
        self._workbench("new", "dungeon", *options, "-o", "planned.tmx")
        written = (self._scratch / "planned.tmx").read_text("utf-8")
        _require('name="Vault"' in written, "a dungeon follows a plan")
        _require("cave.png" in written, "it is dressed in a learned theme")

    def _take_kit(self) -> None:
        """The kit gains a sprite after the scene is saved, so the program has to read it."""
        pictures, kit = self._scratch / "art", self._scratch / "town.kit"
        pictures.mkdir()
        Image.new("RGBA", (32, 48), "peru").save(pictures / "crate.png")
        street = scene.save_kit(scene.add_kit(workbench.new("scene"), pictures), kit)
        workbench.save(street, self._scratch / "street.scene")
        Image.new("RGBA", (32, 64), "teal").save(pictures / "kiosk.png")
        scene.save_kit(scene.add_kit(street, pictures / "kiosk.png"), kit)
        self._workbench("convert", "street.scene", "later.scene")
        written = (self._scratch / "later.scene").read_text("utf-8")
        _require('"kiosk"' in written, "a scene follows its kit")

    def _screenshot(self, name: str, picture: str = "", **variables: str) -> np.ndarray:
        target = self._pictures / (picture or f"{name.rpartition('.')[2]}.png")
        self._workbench("screenshot", name, "-o", target, **variables)
        return pixels_of(QImage(str(target)))

    def _workbench(
        self, *arguments: object, folder: Path | None = None, status: int = 0, **variables: str
    ) -> str:
        done = subprocess.run(
            [self._program, *map(str, arguments)],
            cwd=folder or self._scratch,
            env=self._environment | variables,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        if done.returncode != status or "Traceback" in done.stderr:
            sys.exit(f"workbench {arguments} ended with {done.returncode}:\n{done.stderr}")
        return done.stdout


def _has_pictures(pixels: np.ndarray) -> bool:
    """The window's own colours are nearly grey, and so is a tab that only explains a fault."""
    return bool((np.ptp(pixels[..., :3].astype(int), axis=2) > 30).mean() > 0.1)


def _has_a_page_of_text(pixels: np.ndarray) -> bool:
    """Whether the right half, which is clear of the contents, is white paper with some ink."""
    greys = pixels[:, pixels.shape[1] // 2 :, :3].mean(axis=2)
    return bool((greys > 250).mean() > 0.7 and (greys < 128).mean() > 0.01)


def _xdotool(*arguments: str) -> str:
    return subprocess.check_output(["xdotool", *arguments], text=True, timeout=120)


def _wait_for_window(title: str) -> str:
    """The id of the window whose title has these words, once it shows."""
    return _xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]


def _comes_to_show(window: str, holds: Callable[[np.ndarray], bool]) -> bool:
    """Whether the window's pixels come to pass the test `holds` within a minute."""
    lines = _xdotool("getwindowgeometry", "--shell", window).split()
    place = {name: int(value) for name, value in (line.split("=") for line in lines)}
    box = (place["X"], place["Y"], place["X"] + place["WIDTH"], place["Y"] + place["HEIGHT"])
    for _ in range(120):
        if holds(np.asarray(ImageGrab.grab(box))):
            return True
        time.sleep(0.5)
    return False


@contextmanager
def _scratch() -> Iterator[Path]:
    with ExitStack() as stack:
        if sys.platform == "linux":
            from pyvirtualdisplay import Display

            stack.enter_context(Display(size=(1600, 1000)))
        yield Path(stack.enter_context(tempfile.TemporaryDirectory()))


def _compiled_kernels(scratch: Path) -> dict[Path, int]:
    stamps = _stamps(scratch / "home" / "cache")
    return {path: stamp for path, stamp in stamps.items() if path.suffix == ".nbc"}


def _stamps(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def _require(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"Failed: {claim}")
    print(f"ok: {claim}", flush=True)
