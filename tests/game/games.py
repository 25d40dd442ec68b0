"""Small games of our own, drawn as text: `#` is a wall, and `v` a ledge to the south."""

import json
from xml.sax.saxutils import quoteattr

import workbench

SIDE = 16
GIDS = {"#": 1, "o": 2, "v": 3}
BY_CELL = """
[[link]]
from = { class = "door", has = { to = "{m},{x},{y}" } }
map = "{m}"
cell = "{x},{y}"
"""
WALLS = 'maps = "**/*.tmx"\nblocks = [{ layer = "Walls", id = 0 }]\n'
ROOM = "##### #...# #...# #...# #####"


def thing(x, y, sort="", name="", /, size=(1, 1), id=None, **properties):
    place = {"x": x, "y": y, "width": size[0], "height": size[1]}
    attributes = {key: value * SIDE for key, value in place.items()}
    attributes |= {"type": sort, "name": name} | ({"id": id} if id else {})
    spelt = " ".join(f"{key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<object {spelt}>{_properties(properties)}</object>"


def door(x, y, to, name="", **more):
    return thing(x, y, "door", name, to=to, **more)


def _properties(properties):
    rows = (f'<property name="{k}" value={quoteattr(str(v))}/>' for k, v in properties.items())
    return f"<properties>{''.join(rows)}</properties>"


def layer(name, drawing, **properties):
    rows = drawing.split()
    gids = ",".join(str(GIDS.get(sign, 0)) for row in rows for sign in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    data = f'<data encoding="csv">{gids}</data>'
    return f'<layer name="{name}" {size}>{_properties(properties)}{data}</layer>'


def write_map(folder, name, drawing, *objects, layers=(), picture="", **properties):
    rows, path = drawing.split(), folder / f"{name}.tmx"
    path.parent.mkdir(parents=True, exist_ok=True)
    image = f'<image source="{picture}"/>' if picture else ""
    ledge = _properties({"ledge": "down"})
    tiles = f'<tile id="0"/><tile id="1"/><tile id="2">{ledge}</tile>'
    lines = [
        f'<map width="{len(rows[0])}" height="{len(rows)}" tilewidth="16" tileheight="16">',
        _properties(properties),
        f'<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">{image}{tiles}</tileset>',
        layer("Walls", drawing),
        *layers,
        '<objectgroup name="Objects">',
        *objects,
        "</objectgroup></map>",
    ]
    path.write_text("\n".join(lines), "utf-8")
    return path


def write_world(folder, **corners):
    maps = [{"fileName": f"{name}.tmx", "x": x, "y": y} for name, (x, y) in corners.items()]
    (folder / "all.world").write_text(json.dumps({"type": "world", "maps": maps}))


def load(folder, rules):
    (folder / "workbench.toml").write_text(rules, "utf-8")
    return workbench.load(folder)


def start(name="a", cell="1,1"):
    return f'start = {{ map = "{name}", cell = "{cell}" }}\n'


def found(game):
    """The code, severity and map of each finding, apart from checks that were not made."""
    problems = (each for each in workbench.check(game) if each.code != "not-checked")
    return [(each.code, str(each.severity), each.map) for each in problems]


def entity(sort, iid, x, y, **references):
    fields = [
        {
            "__identifier": name,
            "__type": "EntityRef",
            "__value": to and {"levelIid": to[0], "entityIid": to[1]},
        }
        if not isinstance(to, str)
        else {"__identifier": name, "__type": "String", "__value": to}
        for name, to in references.items()
    ]
    box = {"px": [x * SIDE, y * SIDE], "width": SIDE, "height": SIDE, "__pivot": [0, 0]}
    return {"__identifier": sort, "iid": iid, "defUid": 9, **box, "fieldInstances": fields}


def level(name, drawing, *entities, at=(0, 0), depth=0, parts=1):
    rows, side = drawing.split(), SIDE // parts
    walls = {
        "__identifier": "Walls",
        "__type": "IntGrid",
        "__gridSize": side,
        "__cWid": len(rows[0]),
        "__cHei": len(rows),
        "intGridCsv": [GIDS.get(sign, 0) for row in rows for sign in row],
    }
    things = {"__identifier": "Things", "__type": "Entities", "__gridSize": SIDE}
    return {
        "identifier": name,
        "iid": name.lower(),
        "worldX": at[0] * SIDE,
        "worldY": at[1] * SIDE,
        "worldDepth": depth,
        "pxWid": len(rows[0]) * side,
        "pxHei": len(rows) * side,
        "layerInstances": [things | {"entityInstances": entities}, walls],
    }


def write_project(folder, *levels):
    project = {"jsonVersion": "1.5.3", "defs": {}, "worldLayout": "Free", "levels": levels}
    (folder / "game.ldtk").write_text(json.dumps(project, indent=1))
