"""No export destroys anything, through the library and through the commands."""

import gzip
import json
import os
import shutil
import warnings
from pathlib import Path

import pytest
from PIL import Image

import workbench
from workbench import dungeon, load, sokoban
from workbench.io import backups, seals
from workbench_ui.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
MAP = """<?xml version="1.0"?>
<map orientation="{}" width="2" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="sets/sand.tsx"/>
 <tileset firstgid="9" tilewidth="16" tileheight="16"><image source="spare.png"/></tileset>
 <layer name="Ground" width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>
 <objectgroup><object id="1" template="rock.tx" x="0" y="16"/></objectgroup>
</map>"""
TILESET = '<tileset name="t" tilewidth="16" tileheight="16"><image source="{}"/></tileset>'
TEMPLATE = '<template><tileset firstgid="1" source="rock.tsx"/><object gid="1"/></template>'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "maps" / "sets").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "maps")
    Path("desert.tmx").write_text(MAP.format("orthogonal"))
    Path("hills.tmx").write_text(MAP.format("isometric"))
    Path("sets/sand.tsx").write_text(TILESET.format("../desert.png"))
    Path("rock.tsx").write_text(TILESET.format("rock.png"))
    Path("rock.tx").write_text(TEMPLATE)
    for name in ("desert.png", "spare.png", "rock.png"):
        Image.new("RGB", (16, 16), "tan").save(name)


def on_disk():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(document, target, why="never", **options):
    before = on_disk()
    with pytest.raises(ValueError, match=why):
        workbench.save(document, target, **options)
    assert on_disk() == before


def keep(seed=1):
    return workbench.new("dungeon", seed=seed, floors=2, width=40, height=30)


@pytest.mark.parametrize("name", ["desert.png", "spare.png", "rock.png", "sets/../desert.tmx"])
def test_a_map_and_all_that_it_names_are_never_written(name, capsys):
    assert_refused(load("desert.tmx"), name, force=True)
    assert main(["convert", "desert.tmx", "sets/x.dungeon"]) == 0
    before = on_disk()
    assert main(["convert", "sets/x.dungeon", name, "--force"]) == 2
    assert on_disk() == before
    assert "choose another name" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.png", "a.dungeon", "a.floor2.tmx"])
@pytest.mark.parametrize("link", [os.link] if os.name == "nt" else [os.link, os.symlink])
def test_a_link_is_no_way_round(link, name):
    link("desert.png", name)
    desert = load("desert.tmx")
    two_floors = dungeon.duplicate_floor(desert, 0)
    assert_refused(two_floors, name.replace(".floor2", ""), force=True)


def test_the_pictures_of_a_map_that_is_gone_are_still_needed():
    desert = load("desert.tmx")
    Path("desert.tmx").unlink()
    assert_refused(desert, "desert.png")


def test_a_height_picture_is_never_written():
    picture = str(Path("rock.png").absolute())
    assert_refused(workbench.new("planet", subdivision=2, heightmap=picture), "rock.png")


@pytest.mark.parametrize("suffix", [".tmx", ".ldtk"])
def test_an_untouched_export_is_replaced_on_any_machine(suffix, home):
    workbench.save(keep(), f"k{suffix}")
    shutil.copytree(".", "../clone")
    shutil.rmtree(home)
    for each in Path("../clone").glob(f"k*{suffix}"):  # As Git for Windows checks it out.
        each.write_bytes(each.read_bytes().replace(b"\n", b"\r\n"))
    before = Path(f"../clone/k{suffix}").read_bytes()
    workbench.save(keep(2), f"../clone/k{suffix}", tile_size=8)
    assert workbench.backups(f"../clone/k{suffix}")[0].read_bytes() == before
    assert len(load(f"../clone/k{suffix}").floors) == 2


@pytest.mark.parametrize("name", ["k.tmx", "k.floor2.tmx", "k.tmx.png"])
def test_an_edited_file_of_a_map_needs_force_and_is_backed_up(name, capsys):
    workbench.save(keep(), "k.dungeon")
    workbench.save(keep(), "k.tmx")
    edited = Path(name).read_bytes().replace(b'name="Things"', b'name="Stuff"') + b"\n"
    Path(name).write_bytes(edited)
    assert_refused(keep(), "k.tmx", f"{name}.*force")
    assert main(["new", "dungeon", "--floors", "2", "-o", "k.tmx"]) == 2
    assert main(["convert", "k.dungeon", "k.tmx", "--force"]) == 0
    (backup,) = workbench.backups(name)
    assert backup.read_bytes() == edited
    assert str(backup) in capsys.readouterr().err
    assert seals.is_untouched(Path(name).read_bytes())


def test_a_map_that_we_never_wrote_needs_force():
    assert_refused(keep(), "desert.tmx", "force")
    assert main(["new", "dungeon", "-o", "desert.tmx", "--force"]) == 0


@pytest.mark.parametrize("name", ["k.ldtk", "k.png"])
def test_repeated_exports_do_not_push_out_the_backup_of_the_users_file(name, monkeypatch):
    monkeypatch.setattr(backups, "VERSIONS_KEPT", 2)
    Path(name).write_text("{}")
    small = workbench.new("dungeon", width=40, height=30)
    for size in range(8, 12):
        workbench.save(small, name, force=True, tile_size=size)
    assert json.loads(workbench.backups(name)[-1].read_bytes()) == {}


@pytest.mark.parametrize("name", ["k.tmx", "k.ldtk"])
def test_our_own_map_can_be_opened_and_exported_again(name):
    workbench.save(keep(), name)
    Path(name).write_bytes(Path(name).read_bytes() + b"\n")
    workbench.save(load(name), "back.dungeon")
    assert_refused(load("back.dungeon"), name, "force")
    workbench.save(load("back.dungeon"), name, force=True)
    workbench.save(load("back.dungeon"), name, tile_size=8)


def test_nothing_is_replaced_where_no_backup_can_be_kept(home):
    (home / "data").write_text("in the way")
    assert_refused(keep(), "rock.png", "no backup")


BOARD = "#####\n#@$.#\n#####\n"


@pytest.mark.parametrize(
    ("source", "saved"),
    [("hills.tmx", "x.scene"), ("plan.json", "x.dungeon"), ("page.html", "x.sok")],
)
def test_the_file_that_was_imported_is_remembered_and_in_no_export(source, saved):
    Path("page.html").write_text(f"<html><pre>\n{BOARD}</pre></html>")
    rooms = [{"x": 0, "y": 0, "w": 5, "h": 5}]
    Path("plan.json").write_text(json.dumps({"version": "1", "rects": rooms, "doors": []}))
    assert_refused(load(source), source, force=True)
    workbench.save(load(source), f"sets/{saved}")
    shutil.copytree(".", "../moved")
    reopened = load(f"../moved/sets/{saved}")
    with pytest.raises(ValueError, match="its source"):
        workbench.save(reopened, f"../moved/{source}", force=True)
    export = Path("other").with_suffix(Path(source).suffix)
    workbench.save(reopened, export)
    assert source.encode() not in export.read_bytes()


def test_an_archive_is_not_saved_over_whatever_its_name():
    Path("pack.sok").write_bytes(gzip.compress(BOARD.encode()))
    assert_refused(load("pack.sok"), "pack.sok")
    assert main(["solve", "pack.sok", "-o", "pack.sok"]) == 2


def test_sokoban_saves_through_the_front_door():
    Path("a.dat").write_text(BOARD)
    pack, picture = sokoban.load("a.dat"), Path("rock.png").read_bytes()
    sokoban.save(pack, "a.dat")
    sokoban.save(pack, "rock.png")
    assert Path("a.dat").read_text() == BOARD
    assert Image.open("rock.png").width > 16
    assert workbench.backups("rock.png")[0].read_bytes() == picture
    assert_refused(pack, "a.zip", "extension")
    assert_refused(pack, "b.jpg", "extension")


def test_a_skin_is_never_written():
    Image.new("RGB", (64, 64), "tan").save("skin.png")
    Path("a.xsb").write_text(BOARD)
    assert_refused(load("a.xsb"), "sets/../skin.png", skin_file="skin.png")


def test_a_picture_from_elsewhere_is_named_on_opening_and_left_out_unless_it_is_placed():
    content = {
        "format": "level-workbench-scene",
        "version": 2,
        "layout": {"width": 2, "depth": 2},
        "ground": ["gg", "gg"],
        "art": [{"id": 1, "path": "../rock.png"}],
        "sprites": [
            {
                "id": 1,
                "name": "s",
                "sheet": 1,
                "size": [1, 1, 1],
                "anchor": [0, 0],
                "tile_pixels": 32,
            }
        ],
    }
    Path("sets/photo.scene").write_text(json.dumps(content))
    with pytest.warns(UserWarning, match=r"outside its folder.*: \.\./.*rock\.png"):
        photo = load("sets/photo.scene")
    workbench.save(photo, "photo.json")
    assert json.loads(Path("photo.json").read_bytes())["sprites"] == []
    workbench.save(photo, "photo.scene")
    with warnings.catch_warnings(action="error"):
        load("photo.scene")


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_an_imported_map_names_the_files_outside_its_folder(orientation):
    Path("sets/sent.tmx").write_text(
        MAP.format(orientation)
        .replace("sets/sand", "sand")
        .replace("rock.tx", "../rock.tx")
        .replace("spare.png", "../spare.png")
    )
    with pytest.warns(UserWarning, match=r"outside its folder.*desert\.png"):
        load("sets/sent.tmx")


@pytest.mark.parametrize("field", ["tilewidth", "rects", "cell_bit"])
def test_another_programs_map_in_json_is_replaced_only_by_force(field):
    Path("level.json").write_text(theirs := json.dumps({field: 16}))
    crypt = workbench.new("dungeon")
    assert_refused(crypt, "level.json", "--force")
    workbench.save(crypt, "level.json", force=True)
    workbench.save(workbench.new("dungeon", seed=2), "level.json")
    assert workbench.backups("level.json")[-1].read_text() == theirs


def test_a_sheet_that_was_edited_is_replaced_only_when_forced():
    first, second = (workbench.new("planet", subdivision=3, seed=seed) for seed in (1, 2))
    workbench.save(first, "tiles.csv")
    workbench.save(second, "tiles.csv")
    sheet = Path("tiles.csv")
    sheet.write_bytes(edited := sheet.read_bytes() + b"\n")
    assert_refused(first, sheet, "edited since")
    workbench.save(first, sheet, force=True)
    assert workbench.backups(sheet)[0].read_bytes() == edited != sheet.read_bytes()
