"""Other people's maps: whether they open and match tmxrasterizer, and how soon."""

import json
import os
import re
import shutil
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from jsonschema import Draft7Validator

import workbench
from benchmarks.harness import Figure, Setup, median_seconds, within_ms
from workbench import dungeon
from workbench.core import DocumentError, ImportRequest
from workbench.io.images import png_of, read_pixels
from workbench.io.maps.tiled.reader import MAP_SUFFIXES, orientation_of

ROUNDING = 2
"""Of 255. Each half-transparent layer is blended with a rounding of its own."""
SIDE, TILE = 150, 16


def measure(setup: Setup) -> Iterator[Figure]:
    warnings.simplefilter("ignore", UserWarning)  # What blocks the way is guessed for each map.
    if setup.maps and shutil.which("tmxrasterizer"):
        paths = list(orthogonal_maps(shutil.copytree(setup.maps, setup.scratch / "maps")))
        missed = [path.name for path in paths if not matches(path, setup.scratch)]
        yield Figure(
            "Public orthogonal maps that open and match tmxrasterizer",
            f"{len(paths) - len(missed)} of {len(paths)}" + "".join(f"; not {m}" for m in missed),
            "98%",
            bool(paths) and len(missed) <= 0.02 * len(paths),
        )
    for schema in setup.maps.rglob("ldtk/schema.json") if setup.maps else ():
        yield from ldtk_figures(schema, setup.scratch)
    path, picture = large_map(setup.scratch), setup.scratch / "large.png"
    what = f"a {SIDE}×{SIDE} map of four layers and 300 objects"
    yield within_ms(f"Open {what}", median_seconds(lambda: workbench.load(path), 5), 1000)
    seconds = median_seconds(lambda: workbench.save(workbench.load(path), picture, things=False), 5)
    yield within_ms("Open it and write its PNG", seconds, 1000)
    command = [sys.executable, "-m", "workbench_ui", "convert", path, picture]
    command += ["--option", "things=false"]
    seconds = median_seconds(lambda: subprocess.run(command, check=True, capture_output=True), 3)
    yield Figure("The same with `workbench convert`, from its start", f"{seconds * 1000:.0f} ms")
    yield from merge_figures(setup.scratch)


def merge_figures(scratch: Path) -> Iterator[Figure]:
    """Merge an export in which every floor has been changed, on both sides."""
    first = workbench.new("dungeon", floors=10, width=128, height=128, depth=6)
    ours = theirs = first
    for index, floor in enumerate(first.floors):
        ours = dungeon.paint(ours, index, [(x, 0) for x in range(40)], "chasm")
        theirs = dungeon.paint(theirs, index, [(x, 127) for x in range(40)], "floor")
        theirs = dungeon.revise(theirs, floor.rooms[0].id, name="Vault")
    for suffix in ("tmx", "tmj", "ldtk"):
        path = scratch / f"ten.{suffix}"
        seconds = median_seconds(lambda path=path: workbench.save(first, path), 3)
        yield Figure(f"Export ten 128×128 floors as .{suffix}", f"{seconds * 1000:.0f} ms")
        edit_like(theirs, path)
        assert len(workbench.merge(ours, path).floors[9].paint) == 128
        seconds = median_seconds(lambda path=path: workbench.merge(ours, path), 3)
        yield within_ms("Merge them, with changes on every floor", seconds, 1000)


def edit_like(changed: dungeon.Dungeon, path: Path) -> None:
    """Give an export the content of another state, while it keeps its own legends."""
    legend = rb'(?<=name="workbench" value=")[^"]*|(?<=")\{\\"format(?:[^"\\]|\\.)*'
    files = path.parent.glob(f"{path.stem}*{path.suffix}")
    legends = {each: iter(re.findall(legend, each.read_bytes())) for each in files}
    workbench.save(changed, path)
    for each, old in legends.items():
        edited = re.sub(legend, lambda _, old=old: next(old), each.read_bytes())
        each.write_bytes(edited.replace(b"workbench_seal", b"saved"))  # As editors drop it.


def ldtk_figures(schema: Path, scratch: Path) -> Iterator[Figure]:
    """Open the projects beside the schema, and export them again like a generated dungeon."""
    validator = Draft7Validator(json.loads(schema.read_bytes()))
    dungeons = [workbench.load(path) for path in sorted(schema.parent.rglob("*.ldtk"))]
    dungeons.append(workbench.new("dungeon", floors=3, generator="templates"))
    valid = 0
    for each in dungeons:
        workbench.save(each, path := scratch / "out.ldtk")
        valid += validator.is_valid(json.loads(path.read_bytes()))
    measured = f"{valid} of {len(dungeons)}"
    yield Figure("LDtk exports that pass LDtk's schema", measured, "all", valid == len(dungeons))


def orthogonal_maps(folder: Path) -> Iterator[Path]:
    """The orthogonal maps of a folder, and the damaged ones, which count as misses."""
    for path in sorted(each for suffix in MAP_SUFFIXES for each in folder.rglob(f"*{suffix}")):
        data = path.read_bytes()
        if b'"orthogonal"' in data and b'"defs"' not in data:
            with suppress(DocumentError):
                if orientation_of(ImportRequest(path.absolute(), data)) != "orthogonal":
                    continue
            yield path


def matches(path: Path, scratch: Path) -> bool:
    ours, theirs = scratch / "ours.png", scratch / "theirs.png"
    try:
        workbench.save(workbench.load(path), ours, things=False)
    except DocumentError:
        return False
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    if b' template="' in path.read_bytes():  # tmxrasterizer does not load templates.
        detach = ["tiled", "--export-map", "tmx", "--detach-templates", str(path), str(path)]
        subprocess.run(detach, env=environment, capture_output=True, check=False)
    hide_shapes(path)
    command = ["tmxrasterizer", "--no-smoothing", str(path), str(theirs)]
    if subprocess.run(command, env=environment, capture_output=True, check=False).returncode:
        return False
    drawn, expected = (read_pixels(each.read_bytes()) for each in (ours, theirs))
    if drawn.shape != expected.shape:
        return False
    return bool((np.maximum(drawn, expected) - np.minimum(drawn, expected)).max() <= ROUNDING)


def hide_shapes(path: Path) -> None:
    """Hide a map's shapes, whose outlines Tiled draws and we do not. Its file is written."""
    if path.suffix == ".tmx":
        tree = ElementTree.parse(path)
        for each in tree.iter("object"):
            if "gid" not in each.attrib and each.find("text") is None:
                each.set("visible", "0")
        tree.write(path, "utf-8")
        return

    def hidden(each: dict[str, object]) -> dict[str, object]:
        is_shape = "rotation" in each and not {"gid", "text"} & each.keys()
        return each | {"visible": False} if is_shape else each

    path.write_text(json.dumps(json.loads(path.read_bytes(), object_hook=hidden)), "utf-8")


def large_map(folder: Path) -> Path:
    """Write a map whose tiles are noise and lie at random: harder to pack than real art."""
    random = np.random.default_rng(0)
    palette = random.integers(0, 256, (16, 4), dtype=np.uint8)
    palette[:, 3] = [0] * 4 + [255] * 12
    (folder / "tiles.png").write_bytes(png_of(palette[random.integers(0, 16, (16 * TILE,) * 2)]))
    layers: list[dict[str, object]] = []
    for name, share in (("Ground", 1), ("Details", 0.3), ("Walls", 0.3), ("Roofs", 0.1)):
        gids = random.integers(1, 257, SIDE**2) * (random.random(SIDE**2) < share)
        layers.append({"type": "tilelayer", "name": name, "data": gids.tolist()})
    places = random.integers(0, SIDE * TILE, (300, 2)).tolist()
    objects = [{"type": "monster", "gid": 1, "x": x, "y": y} for x, y in places]
    layers.append({"type": "objectgroup", "name": "Things", "objects": objects})
    tile = {"tilewidth": TILE, "tileheight": TILE}
    tileset = {"firstgid": 1, "name": "noise", "image": "tiles.png", **tile}
    content = {"width": SIDE, "height": SIDE, **tile, "tilesets": [tileset], "layers": layers}
    (path := folder / "large.tmj").write_text(json.dumps(content), "utf-8")
    return path
