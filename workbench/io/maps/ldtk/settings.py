"""What people have defined and set in an LDtk project, as definitions that a document keeps.

What they made is kept whole. Of ours, only the settings that they changed are. A uid means
nothing in the next export, so each becomes the name of its definition.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from workbench.io.codec import Json
from workbench.io.maps.ldtk.names import COLOR, THEIRS, is_users, marks_of, name_of, users_text
from workbench.io.maps.tiled.nodes import Node

PROJECT, LEVELS, OUR_TILES = "Project", "Levels", "Our tileset"
OUR_TAG = "workbench"
"""The tag of the enums that we make of choices, and of the tilesets of themes."""
BACKGROUND = "#15101f"
_UIDS = ("tilesetUid", "tilesetId", "iconTilesetUid", "tagsSourceEnumUid", "allowedRefsEntityUid")
_NOT_SETTINGS = ("uid", "identifier", "doc", "type", "fieldDefs", "cachedPixelData")
_BEYOND_OUR_FIELDS = ("Array", "Point", "FilePath", "LocalEnum", "ExternEnum", "Tile", "Multilines")


def each_is(value: object, names: str) -> Json:
    return dict.fromkeys(names.split(), value)


PLAIN_PROJECT: Json = {
    **each_is(BACKGROUND, "bgColor defaultLevelBgColor"),
    **each_is(False, "minifyJson exportTiled simplifiedExport backupOnSave exportLevelBg"),
    **each_is(None, "pngFilePattern backupRelPath tutorialDesc"),
    "customCommands": [],
    "imageExportMode": "None",
    "backupLimit": 10,
    "levelNamePattern": "Level_%idx",
}
PLAIN_LAYER: Json = {
    **each_is(True, "canSelectWhenInactive renderInWorldView parallaxScaling"),
    **each_is(True, "hideFieldsWhenInactive"),
    **each_is(False, "hideInList useAsyncRender"),
    **each_is(0, "guideGridWid guideGridHei parallaxFactorX parallaxFactorY"),
    **each_is([], "requiredTags excludedTags uiFilterTags"),
    "uiColor": None,
}
PLAIN_ENTITY: Json = {
    **each_is(True, "resizableX resizableY"),
    **each_is(False, "exportToToc allowOutOfBounds keepAspectRatio"),
    **each_is(0, "maxCount pivotX pivotY"),
    **each_is([], "tags nineSliceBorders"),
    **each_is(None, "minWidth maxWidth minHeight maxHeight uiTileRect"),
    "tileRenderMode": "FitInside",
    "limitScope": "PerLevel",
    "limitBehavior": "MoveLastOne",
    "tileOpacity": 1,
    "fillOpacity": 0.08,
}
_PLAIN_FIELD: Json = {
    **each_is(True, "allowOutOfLevelRef editorShowInWorld editorCutLongValues"),
    **each_is(False, "editorAlwaysShow useForSmartColor exportToToc searchable"),
    **each_is(False, "symmetricalRef autoChainRef"),
    **each_is(None, "arrayMinLength arrayMaxLength editorDisplayColor min max regex tilesetUid"),
    **each_is(None, "editorTextSuffix editorTextPrefix acceptFileTypes"),
    **each_is(None, "textLanguageMode allowedRefsEntityUid"),
    "editorDisplayScale": 1,
    "editorDisplayPos": "Above",
    "editorLinkStyle": "CurvedArrow",
    "allowedRefs": "Any",
    "allowedRefTags": [],
}


def plain_field(sort: str) -> Json:
    """The settings of a field of ours that has this `__type`."""
    mode = "RefLinkBetweenCenters" if sort == "EntityRef" else "Hidden"
    return _PLAIN_FIELD | {"editorDisplayMode": mode}


def title_of(sort: str, name: str) -> str:
    """The name of a definition, such as `Entity chest`."""
    return f"{sort} {name}"


def field_title(owner: str, name: str) -> str:
    return f"{owner}, field {name}"


def with_uids(value: Any, convert: Callable[[Any], Any]) -> Any:
    """Convert each uid in a definition. A tile whose tileset is then None is None itself."""
    if isinstance(value, list):
        return [with_uids(each, convert) for each in value]
    if not isinstance(value, dict):
        return value
    new = {
        key: convert(it) if key in _UIDS else with_uids(it, convert) for key, it in value.items()
    }
    return None if {"tilesetUid", "w"} <= new.keys() and new["tilesetUid"] is None else new


def read_settings(root: Node, *, is_ours: bool) -> dict[str, Json]:
    """Read the settings. Of a foreign project, only those that ours cannot stand in for."""
    defs, found = root.child("defs"), dict[str, Json]()
    titles = {each.integer("uid"): title for title, each in _referred_to(defs)}
    for title, each in _referred_to(defs):
        if title.startswith(("Enum ", "Sheet ")) and OUR_TAG not in each.items("tags"):
            found[title] = _whole(each)
    owners = [(LEVELS, defs.children("levelFields"))]
    for each in defs.children("entities"):
        owners.append((title := title_of("Entity", name_of(each)), each.children("fieldDefs")))
        if is_ours:
            plain = PLAIN_ENTITY | {"color": f"#{marks_of(each).get(COLOR)}"}
            found[title] = _whole(each) if is_users(each) else _changed(each, plain)
    for owner, fields in owners:
        for each in fields:
            title, sort = field_title(owner, name_of(each)), each.text("__type")
            if is_ours and not is_users(each):
                found[title] = _changed(each, plain_field(sort))
            elif is_ours or sort.startswith(_BEYOND_OUR_FIELDS):
                found[title] = _whole(each)
    if is_ours:
        found[PROJECT] = _changed(root, PLAIN_PROJECT)
        for each in defs.children("layers"):
            found[title_of("Layer", name_of(each))] = _changed(each, PLAIN_LAYER)

    def title_for(uid: object) -> str | None:
        return titles.get(uid) if isinstance(uid, int) else None

    return {title: with_uids(each, title_for) for title, each in found.items() if each}


def level_settings(root: Node, iid: str, side: int) -> Json:
    """A level's place, in cells of this size, and its colour."""
    worlds = (root, *root.children("worlds"))
    levels = (each for world in worlds for each in world.children("levels"))
    level = next((each for each in levels if each.text("iid") == iid), Node({}))
    x, y = (round(level.real(key) / side) for key in ("worldX", "worldY"))
    return {"place": [x, y, level.integer("worldDepth")], "color": level.text("bgColor")}


def level_title(key: int) -> str:
    return f"Place and colour of the level with the id {key}"


def _referred_to(defs: Node) -> Iterator[tuple[str, Node]]:
    for each in defs.children("tilesets"):
        is_ours = each.text("relPath").endswith(".ldtk.png")
        yield OUR_TILES if is_ours else title_of("Sheet", each.text("identifier")), each
    for each in (*defs.children("enums"), *defs.children("externalEnums")):
        yield title_of("Enum", each.text("identifier")), each
    for each in defs.children("entities"):
        yield title_of("Entity", name_of(each)), each


def _whole(node: Node) -> Json:
    own = {key: value for key, value in node.content.items() if key not in _NOT_SETTINGS}
    return own | {THEIRS: True} | _description(node)


def _changed(node: Node, plain: Mapping[str, object]) -> Json:
    def is_changed(key: str) -> bool:
        if isinstance(value := node[key], str) and value.startswith("#"):
            return value.lower() != str(plain[key]).lower()
        return key in node.content and value != plain[key]

    return {key: node[key] for key in filter(is_changed, plain)} | _description(node)


def _description(node: Node) -> Json:
    return {"doc": text} if (text := users_text(node)) else {}
