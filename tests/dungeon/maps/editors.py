"""Edits to our exports as Tiled and LDtk would make them, written without our own writers."""

import base64
import json
import zlib
from contextlib import contextmanager
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

import numpy as np

from tests.tiled_maps import saved_by_tiled

SIDE = 16
PLAIN_TILES = {"rock": 56, "floor": 48, "corridor": 52, "lava": 224 + 2 * 56 + 47}
"""The number of a tile of each of these terrains in the built-in sheet."""


class TiledFloor:
    """One map of an export, open for editing."""

    def __init__(self, path):
        self.path, self.tree = path, ElementTree.parse(path)
        self.root = self.tree.getroot()

    def save(self, by_tiled=True):
        self.tree.write(self.path, "utf-8")
        if by_tiled:
            saved_by_tiled(self.path, self.path.name)

    def layer(self, name):
        return self.root.find(f".//*[@name='{name}'][@id]")

    def add_layer(self, name, **attributes):
        size = {key: self.root.get(key) for key in ("width", "height")}
        SubElement(SubElement(self.root, "layer", size | attributes, name=name, id="0"), "data")

    def add_tileset(self, source):
        """Gives its first gid."""
        tileset = ElementTree.Element("tileset", firstgid="9001", source=source)
        self.root.insert(list(self.root).index(self.root.find("layer")), tileset)
        return 9001

    def first_gid(self, file_ending):
        tilesets = self.root.iter("tileset")
        return next(
            int(e.get("firstgid")) for e in tilesets if e.get("source", "").endswith(file_ending)
        )

    @contextmanager
    def tiles(self, name):
        data, width = self.layer(name).find("data"), int(self.root.get("width"))
        raw = zlib.decompress(base64.b64decode(data.text)) if data.text else b""
        gids = np.frombuffer(raw or bytes(4 * width * int(self.root.get("height"))), "<u4").copy()
        yield gids.reshape(-1, width)
        data.attrib = {"encoding": "base64", "compression": "zlib"}
        data.text = base64.b64encode(zlib.compress(gids.tobytes())).decode()

    def paint(self, cell, terrain):
        for name in ("Shallows", "Surface", "Features", "Ground"):
            if self.layer(name) is not None:
                with self.tiles(name) as gids:
                    gids[cell[::-1]] = PLAIN_TILES[terrain] + 1 if name == "Ground" else 0

    def object(self, key):
        return self.root.find(f".//object[@id='{key}']")

    def rename(self, key, name):
        self.object(key).set("name", name)

    def move(self, key, cell):
        self.object(key).attrib |= {"x": str(cell[0] * SIDE), "y": str((cell[1] + 1) * SIDE)}

    def set(self, key, name, value):
        group = self.object(key).find("properties")
        group = SubElement(self.object(key), "properties") if group is None else group
        SubElement(group, "property", name=name, value=value)

    def remove(self, key):
        self.layer("Things").remove(self.object(key))

    def add(self, type_name, cell, name):
        key = self.root.get("nextobjectid")
        self.root.set("nextobjectid", str(int(key) + 1))
        place = {"x": str(cell[0] * SIDE), "y": str(cell[1] * SIDE), "width": "16", "height": "16"}
        SubElement(self.layer("Things"), "object", place, id=key, type=type_name, name=name)
        return key


class TiledExport:
    def __init__(self, path):
        self.path, self._open = path, {}

    def floor(self, index):
        name = f"{self.path.stem}.floor{index + 1}.tmx" if index else self.path.name
        if index not in self._open:
            self._open[index] = TiledFloor(self.path.with_name(name))
        return self._open[index]

    def save(self):
        for each in self._open.values():
            each.save()


class LdtkFloor:
    def __init__(self, project, level):
        self._definitions, self.level = project["defs"], level
        self.layers = {each["__identifier"]: each for each in level["layerInstances"]}

    def paint(self, cell, terrain):
        grid = self.layers["Terrain"]
        values = self._defined("layers", "Terrain")["intGridValues"]
        value = next(each["value"] for each in values if each["identifier"] == terrain)
        grid["intGridCsv"][cell[0] + cell[1] * grid["__cWid"]] = value

    def put_tile(self, layer, cell, number, columns=8):
        place, source = [each * SIDE for each in cell], [number % columns, number // columns]
        tile = {"px": place, "src": [each * SIDE for each in source], "f": 0, "t": number, "a": 1}
        self.layers[layer]["gridTiles"].append(tile | {"d": [0]})

    def object(self, key):
        entities = (e for layer in self.layers.values() for e in layer["entityInstances"])
        return next(each for each in entities if each["iid"].endswith(f"0000{key:08x}"))

    def rename(self, key, name):
        self.set(key, "name", name)

    def move(self, key, cell):
        self.object(key)["px"] = [each * SIDE for each in cell]

    def set(self, key, name, value):
        fields = self.object(key)["fieldInstances"]
        field = next(each for each in fields if each["__identifier"] == name)
        field |= {"__value": value, "realEditorValues": [{"id": "V_String", "params": [value]}]}

    def remove(self, key):
        self.layers["Things"]["entityInstances"].remove(self.object(key))

    def add(self, type_name, cell, name):
        """As LDtk does, it gets each field's default."""
        defined = self._defined("entities", type_name)
        fields = [
            {"defUid": each["uid"], "__type": each["__type"], "realEditorValues": []}
            | {"__identifier": each["identifier"]}
            | {"__value": (each["defaultOverride"] or {"params": [None]})["params"][0]}
            for each in defined["fieldDefs"]
        ]
        fields[0]["__value"] = name
        entity = {"defUid": defined["uid"], "iid": name, "px": [each * SIDE for each in cell]}
        self.layers["Things"]["entityInstances"].append(entity | {"fieldInstances": fields})

    def _defined(self, sort, name):
        return next(each for each in self._definitions[sort] if each["identifier"] == name)


class LdtkExport:
    def __init__(self, path):
        self.path, self.project = path, json.loads(path.read_bytes())
        self.project.pop("workbench_seal", None)

    def floor(self, index):
        return LdtkFloor(self.project, self.project["levels"][index])

    def restyle(self, style):
        """Give every identifier, and every value of an enum, another style."""

        def restyled(each):
            names = [key for key in ("identifier", "__identifier") if each.get(key)]
            if str(each.get("__type")).startswith("LocalEnum") and each.get("__value"):
                names.append("__value")
            return each | {
                key: style(each[key])
                for key in names + ["id"] * ("tileRect" in each)
                if key in each
            }

        self.project = json.loads(json.dumps(self.project), object_hook=restyled)

    def save(self):
        self.path.write_text(json.dumps(self.project), "utf-8")


def opened(path):
    return (LdtkExport if path.suffix == ".ldtk" else TiledExport)(path)
