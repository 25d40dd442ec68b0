import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import workbench

SAMPLES = Path(__file__).parent / "samples"


def run_script(source, folder):
    """In a process with no display, which finds the packages in `folder` too."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-c", textwrap.dedent(source)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize("kind", workbench.kinds())
def test_a_document_is_loaded_checked_saved_and_loaded_again(kind, tmp_path):
    sample = next(SAMPLES.glob(f"{kind}-v1.*"))
    document = workbench.load(str(sample))
    assert document.kind == kind
    assert workbench.save(document, tmp_path / sample.name) == []
    again = workbench.load(tmp_path / sample.name)
    assert again == document
    assert workbench.check(again) == workbench.check(document)


def test_new_gives_what_the_command_gives(cli, tmp_path):
    cli(
        "new",
        "dungeon",
        "--seed",
        4,
        "--count",
        2,
        "--depth",
        2,
        "-o",
        tmp_path / "{seed}.dungeon",
    )
    for seed in (4, 5):
        made = workbench.new("dungeon", seed=seed, depth=2)
        assert workbench.load(tmp_path / f"{seed}.dungeon") == made
    status, _, err = cli("new", "dungeon", "--count", 2, "-o", tmp_path / "a.dungeon")
    assert (status, "{seed}" in err) == (2, True)


def test_a_result_that_falls_short_of_its_parameters_is_warned_of(cli, tmp_path):
    with pytest.warns(UserWarning, match="fit|caps") as caught:
        workbench.new("dungeon", width=18, height=14, locks=6, loops=50)
    cramped = ["--width", "18", "--height", "14", "--locks", "6", "--loops", "50"]
    status, _, err = cli("new", "dungeon", *cramped, "-o", tmp_path / "a.dungeon")
    assert (status, "Locks that fit" in err) == (0, True)
    assert all(str(each.message) in err for each in caught)


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: workbench.new("maze"), "there are: sokoban, dungeon"),
        (lambda: workbench.new("dungeon", sede=1), "no option sede; it has: .*seed"),
        (lambda: workbench.new("dungeon", width=1), "width must be a whole number"),
        (lambda: workbench.load("absent.scene"), "absent.scene: there is no such file"),
        (lambda: workbench.check("a.scene"), "expected a document"),
        (
            lambda: workbench.save(workbench.new("scene"), "a.json", ink=1),
            "a.json: .*no option ink",
        ),
        (lambda: workbench.save(workbench.load(SAMPLES / "sokoban-v1.sok"), "a.docx"), r"\.sok"),
    ],
    ids=range(7),
)
def test_a_mistake_is_a_value_error_that_names_it(call, why, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=why):
        call()
    assert list(tmp_path.iterdir()) == []


def test_qt_is_loaded_only_to_paint_and_needs_no_display(tmp_path):
    source = """
        import sys, workbench
        from workbench import dungeon, iso, planet, scene, sokoban
        crypt = workbench.new("dungeon")
        workbench.save(crypt, "a.json")
        assert "PySide6" not in sys.modules
        workbench.save(crypt, "a.png", tile_size=8)
    """
    run_script(source, tmp_path)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def install_tiny(folder, entry_points):
    installed = folder / "tiny-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(entry_points)


def test_another_package_adds_a_dungeon_generator(tmp_path):
    install_tiny(tmp_path, "[level_workbench.dungeon_generators]\nrow = tiny:ROW\n")
    (tmp_path / "tiny.py").write_text(
        "from workbench.dungeon import Generator, Rect, Room\n"
        "def dig(site):\n"
        "    site.add_rooms(Room(0, Rect(x, 4, 5, 4)) for x in (2, 12, 22))\n"
        "ROW = Generator('row', 'Rooms in a row', dig)\n"
    )
    source = """
        import workbench
        workbench.save(workbench.new("dungeon", generator="row", floors=2, locks=1), "a.dungeon")
    """
    run_script(source, tmp_path)
    without_the_package = workbench.load(tmp_path / "a.dungeon")
    assert [room.rect.x for room in without_the_package.floors[1].rooms] == [2, 12, 22]
    assert workbench.check(without_the_package) == []


def test_another_package_adds_an_export_and_a_broken_one_stops_nothing(tmp_path):
    points = "[level_workbench.exports]\nscene = tiny:EXPORTS\nplanet = absent:EXPORTS\n"
    install_tiny(tmp_path, points)
    (tmp_path / "tiny.py").write_text(
        "from workbench import Export, Output\n"
        "EXPORTS = [Export('.kind', 'Kind', lambda scene, request: Output(scene.kind.encode()))]\n"
    )
    source = """
        import sys, workbench
        workbench.save(workbench.new("scene"), "a.kind")
        assert "PySide6" not in sys.modules
        workbench.save(workbench.new("planet", subdivision=2), "a.png")
    """
    assert "absent:EXPORTS could not be loaded" in run_script(source, tmp_path).stderr
    assert (tmp_path / "a.kind").read_text() == "scene"


def test_levels_go_under_an_odd_extension_only_where_levels_are(tmp_path):
    (levels := tmp_path / "pack.dat").write_text("#####\n#@$.#\n#####\n")
    (letter := tmp_path / "letter.dat").write_text("Dear reader")
    pack = workbench.load(levels)
    assert workbench.save(pack, levels) == []
    for other in (letter, tmp_path / "new.dat"):
        with pytest.raises(ValueError, match="cannot be written with this extension"):
            workbench.save(pack, other)
    assert letter.read_text() == "Dear reader"


@pytest.mark.parametrize("name", ["a.json", "a.tmj"])
def test_a_download_that_came_empty_is_called_so(tmp_path, name):
    (tmp_path / name).touch()
    with pytest.raises(ValueError, match="the file is empty"):
        workbench.load(tmp_path / name)
