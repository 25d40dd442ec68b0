"""What users stored with a release opens whole. `shown/` holds what that release exported of it."""

import base64
import csv
import io
import json
import shutil
import sys
import warnings

import numpy as np
import pytest

import workbench
from tests.release.stored import FIRST, SAMPLES, SECOND, lost_from
from tests.tiled_maps import pixels_in
from workbench import dungeon, sokoban
from workbench.grid.cells import widened

STORED = SAMPLES / SECOND
SHOWN = STORED / "shown"

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(params=["as released", "saved again"])
def opened(request, qapp, tmp_path):
    def load(name, release=SECOND):
        document = workbench.load(SAMPLES / release / name)
        if request.param == "as released":
            return document
        assert workbench.save(document, tmp_path / name) == []
        with warnings.catch_warnings():  # Its art has stayed among the samples.
            warnings.filterwarnings("ignore", "This document uses files outside its folder")
            return workbench.load(tmp_path / name)

    return load


@pytest.fixture
def exports(tmp_path):
    shutil.unpack_archive(STORED / "exports.zip", tmp_path / "exports")
    return tmp_path / "exports"


def json_in(path):
    """Its content, with pictures as pixels, since each system compresses them in its own way."""

    def with_pixels(record):
        if isinstance(record.get("png"), str):
            record["png"] = pixels_in(io.BytesIO(base64.b64decode(record["png"]))).tolist()
        return record

    return json.loads(path.read_text("utf-8"), object_hook=with_pixels)


def as_json(document, folder):
    workbench.save(document, folder / "now.json")
    return json_in(folder / "now.json")


def released_json(name):
    return json_in((SHOWN / name).with_suffix(".json"))


def rows_in(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("name", ["keep.dungeon", "imported.dungeon", "street.scene"])
def test_a_document_holds_the_same(opened, tmp_path, name):
    assert lost_from(as_json(opened(name), tmp_path), released_json(name)) == []


def test_a_dungeon_keeps_its_templates_and_hand_work_through_a_roll(opened):
    keep = opened("keep.dungeon")
    assert (keep.title, keep.floors[2].theme) == ("<Keep> & 성", "crypt")
    (template,) = [each for each in dungeon.templates_of(keep) if each.name == "Trap room"]
    assert {"spike trap", "Boss key"} <= {thing.type for thing in template.things}
    rolled = dungeon.roll(keep, 99)
    assert rolled.floors[0].tiles.tolist() != keep.floors[0].tiles.tolist()
    assert "Hall" in [room.name for room in rolled.floors[0].rooms if room.pinned]
    assert [each.cell for each in rolled.floors[0].things if each.name == '"덫"'] == [(25, 13)]
    assert rolled.terrains[rolled.floors[1].tiles[9, 20]].name == "moss"


@pytest.mark.parametrize(
    ("release", "name"),
    [(FIRST, "painted"), *((SECOND, each) for each in ("painted", "assigned", "wang", "imported"))],
)
def test_a_dungeon_in_the_users_art_draws_the_same(opened, tmp_path, release, name):
    document = opened(f"{name}.dungeon", release)
    for floor in range(1, len(document.floors) + 1):
        workbench.save(document, tmp_path / "now.png", floor=floor, torchlight=False)
        released = pixels_in(SAMPLES / release / "shown" / f"{name}.{floor}.png")
        now = pixels_in(tmp_path / "now.png")
        if name == "wang":  # The edges of its corner set were drawn half a tile from the cells.
            walls, side = document.walls(floor - 1), len(now) // document.floors[floor - 1].bounds.h
            plain = ~(widened(walls) & widened(~walls)).repeat(side, 0).repeat(side, 1)
            assert plain.mean() > 0.2
            now, released = now[plain], released[plain]
        if name == "imported" and sys.platform != "linux":  # Its badge has a letter of a font.
            now[10:14, 10:14] = released[10:14, 10:14]
        np.testing.assert_array_equal(now, released, f"floor {floor}")


def test_a_scene_in_the_users_art_draws_the_same(opened, tmp_path):
    workbench.save(opened("street.scene"), tmp_path / "now.png", scale=1)
    now, released = pixels_in(tmp_path / "now.png"), pixels_in(SHOWN / "street.png")
    np.testing.assert_allclose(now, released, atol=2)  # Smoothed edges round by the processor.


@pytest.mark.parametrize("world", ["noise", "plates"])
def test_a_planet_shows_the_same_biomes_rivers_and_resources(opened, tmp_path, world):
    workbench.save(opened(f"{world}.planet"), tmp_path / "now.csv")
    assert lost_from(rows_in(tmp_path / "now.csv"), rows_in(SHOWN / f"{world}.csv")) == []


def test_workbench_lines_read_the_same(opened):
    pack = opened("pack.sok")
    first, draft, last = pack.levels
    assert (pack.title, pack.author) == ("Mine", "Bo")
    assert (first.title, first.author, first.notes) == ("#####", "Ann", "Title: not a key")
    assert first.solutions == (sokoban.Solution("rRR", "lurd"),)
    assert (first.type, first.properties) == ("Bonus", {"stars": 3, "next": last.id})
    assert [each.type for each in pack.types[0].fields] == ["integer", "reference"]
    assert (draft.board, draft.title) == (sokoban.Board.parse("-$-|@-."), "Draft")


def test_a_pack_is_saved_byte_for_byte(opened, tmp_path):
    workbench.save(opened("pack.sok"), tmp_path / "now.sok")
    assert (tmp_path / "now.sok").read_bytes() == (STORED / "pack.sok").read_bytes()


@pytest.mark.parametrize("name", ["exported.tmx", "exported.ldtk"])
def test_an_exported_map_opens_as_its_dungeon(qapp, exports, tmp_path, name):
    now, released = as_json(workbench.load(exports / name), tmp_path), released_json(name)
    for floor in released["floors"]:
        for generated in ("generator", "seed", "corridors"):
            del floor[generated]
        for part in floor["rooms"] + floor["things"]:
            part.pop("pinned", None)
    kept = {part: released[part] for part in ("terrains", "floors", "start", "goal")}
    assert lost_from(now, kept) == []


@pytest.mark.parametrize("name", ["exported.tmx", "exported.ldtk"])
def test_an_exported_map_gives_its_changes_back(qapp, exports, name):
    original = workbench.load(STORED / "exported.dungeon")
    assert workbench.merge(original, exports / name) == original
    (exports / name).write_bytes((exports / name).read_bytes().replace(b'"Hall"', b'"Vault"'))
    hall = original.floors[0].rooms[0]
    with pytest.raises(ValueError, match="“Hall” here, “Vault” there"):  # Who renamed it?
        workbench.merge(original, exports / name)
    changed = workbench.merge(original, exports / name, prefer="theirs")
    assert changed.parts[hall.id].name == "Vault"
    assert changed.floors[0].parameters == original.floors[0].parameters


def test_an_exported_scene_opens_with_its_boxes_and_fields(qapp, exports):
    original, back = workbench.load(STORED / "street.scene"), workbench.load(exports / "street.tmx")
    (sign,), (same,) = (
        [each for each in s.objects if each.type == "Notice"] for s in (original, back)
    )
    assert (same.id, same.box, same.properties) == (sign.id, sign.box, sign.properties)
