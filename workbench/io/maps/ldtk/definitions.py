"""The definitions of a project that is being written, with all that LDtk's schema requires."""

from collections.abc import Iterator, Mapping
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from workbench.core.model.types import EntityType, TypedField
from workbench.io import links
from workbench.io.codec import Json
from workbench.io.files import exists
from workbench.io.maps.ldtk.names import (
    COLOR,
    LAST_RULE,
    LOOSE,
    RULES_SUM,
    THEIRS,
    identifier_for,
    named,
    rules_sum,
)
from workbench.io.maps.ldtk.reader import FIELD_TYPES
from workbench.io.maps.ldtk.rules import IntGridValues, RuleGroup
from workbench.io.maps.ldtk.settings import (
    LEVELS,
    OUR_TAG,
    OUR_TILES,
    PLAIN_ENTITY,
    PLAIN_LAYER,
    each_is,
    field_title,
    plain_field,
    title_of,
    with_uids,
)
from workbench.io.maps.ldtk.values import editor_value, item_sort
from workbench.io.maps.marks import LAYER_ROLE, layer_role
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.records import MapLayer, TiledTileset

ATLAS = "Dungeon"
"""The identifier of our tileset."""
_TYPE_NAMES = {ours: theirs for theirs, ours in FIELD_TYPES.items()}
_TYPE_CODES = {"Multilines": "F_Text", "FilePath": "F_Path"}


class UsersField(NamedTuple):
    sort: str
    """Its `__type`."""
    choices: list[str]


class FieldNotes(NamedTuple):
    """What a field's values ask of its definition."""

    loose: str = ""
    """The mark `LOOSE`, if not every entity has the field."""
    has_lines: bool = False
    """Whether text is `Multilines`, in which LDtk takes a backslash and `n` for a line break."""
    is_users: bool = False
    """Whether it is written as the user defined it in LDtk."""
    has_paths: bool = False
    """Whether all its text is the paths of files."""


def int_grid_fields(grid: IntGridValues) -> Json:
    taken: set[str] = set()
    return {
        "intGridValues": [
            {"value": value, "identifier": identifier_for(name, taken), "color": color}
            | {"tile": None, "groupUid": group}
            for value, (name, color, group) in enumerate(grid.values, 1)
        ],
        "intGridValuesGroups": [
            {"uid": uid, "identifier": name, "color": None} for uid, name in grid.groups.items()
        ],
    }


class Definitions:
    """Gathers the definitions. Each method adds one, and returns it.

    `settings` are what the user has defined and set in LDtk, for a project in `folder`.
    """

    def __init__(
        self, uids: Iterator[int], side: int, settings: Mapping[str, Json], folder: Path
    ) -> None:
        self._uids, self._side, self._settings = uids, side, settings
        self._folder = folder
        sorts = ("layers", "entities", "tilesets", "enums", "externalEnums", "levelFields")
        self.content: dict[str, list[Json]] = {sort: [] for sort in sorts}
        self._taken: dict[str, set[str]] = {sort: set() for sort in sorts}
        self._taken["tilesets"].add(ATLAS.lower())
        self._made: dict[str, Json] = {}
        """The definitions that others may refer to, by their titles."""

        def is_there(link: object) -> bool:
            path = links.from_folder(str(link), folder)
            return bool(link) and links.is_followed(path) and exists(Path(path))

        for name, own in self.users("Sheet").items():
            if own.get("embedAtlas") or is_there(own.get("relPath")):
                self._add_users("tilesets", "Sheet", name, own | {"cachedPixelData": None})
        for name, own in self.users("Enum").items():
            if is_there(own.get("externalRelPath")):
                self._add_users("externalEnums", "Enum", name, own)
            else:
                local = own | _null("externalRelPath externalFileChecksum")
                self._add_users("enums", "Enum", name, local)

    def users(self, sort: str) -> dict[str, Json]:
        """The definitions of one sort that the user made, by name."""
        return self._users(title_of(sort, ""))

    def users_fields(self, owner: str) -> dict[str, UsersField]:
        """The fields that the user gave an entity or the levels, less any that lacks its tiles."""
        fields = {}
        for name, own in self._users(field_title(owner, "")).items():
            sort = Node(own).text("__type")
            enum = self._enum_of(sort)
            lacks_tiles = item_sort(sort) == "Tile" and str(own.get("tilesetUid")) not in self._made
            if sort and not lacks_tiles and (enum or "Enum." not in sort):
                choices = [each.text("id") for each in Node(enum).children("values")]
                fields[name] = UsersField(sort, choices)
        return fields

    def uid_of(self, title: object) -> int | None:
        return self._made[title]["uid"] if isinstance(title, str) and title in self._made else None

    def finished(self) -> Json:
        """All definitions, with uids where the user's refer to others by their titles."""
        content: Json = with_uids(
            self.content, lambda it: it if isinstance(it, int) else self.uid_of(it)
        )
        return content

    def _users(self, prefix: str) -> dict[str, Json]:
        return {
            title.removeprefix(prefix): own
            for title, own in self._settings.items()
            if title.startswith(prefix) and THEIRS in own
            if ", field " not in title.removeprefix(prefix)
        }

    def _add_users(self, among: str, sort: str, name: str, own: Json) -> None:
        taken = self._taken["enums" if sort == "Enum" else among]
        head = {"identifier": identifier_for(name, taken), "uid": next(self._uids)}
        self._made[title_of(sort, name)] = self._add(among, _settings_in(own) | head)

    def _enum_of(self, sort: str) -> Json | None:
        return self._made.get(title_of("Enum", item_sort(sort).partition("Enum.")[2]))

    def _named(self, name: str, taken: set[str], own: Json, marks: Mapping[str, str]) -> Json:
        """The start of a definition, with the user's settings for it."""
        marks = {**marks, THEIRS: "yes" if THEIRS in own else ""}
        return _settings_in(own) | named(
            name, next(self._uids), taken, marks, Node(own).text("doc")
        )

    def tileset(self, tileset: TiledTileset) -> Json:
        """Add our own picture, which is called `ATLAS` and comes first, or a theme's."""
        assert tileset.sheet is not None
        picture, margin, step = tileset.sheet, tileset.margin, self._side + tileset.spacing
        title, name, path, tags = OUR_TILES, ATLAS, picture.path, []
        if OUR_TILES in self._made:
            name = identifier_for(tileset.name, self._taken["tilesets"])
            title, tags = title_of("Sheet", name), [OUR_TAG]
            path = links.for_folder(picture.path, self._folder)
        self._made[title] = self._add(
            "tilesets",
            {
                # Unlike Tiled, LDtk counts a part of a tile too.
                "__cWid": ceil((picture.width - 2 * margin) / step),
                "__cHei": ceil((picture.height - 2 * margin) / step),
                "identifier": name,
                "uid": next(self._uids),
            },
            relPath=path,
            pxWid=picture.width,
            pxHei=picture.height,
            tileGridSize=self._side,
            spacing=tileset.spacing,
            padding=margin,
            tags=tags,
            **_empty("enumTags customData savedSelections"),
            **_null("embedAtlas tagsSourceEnumUid cachedPixelData"),
        )
        return self._made[title]

    def layer(self, layer: MapLayer, sort: str, **particular: Any) -> Json:
        """Add a layer. `particular` are the fields that only its sort has."""
        marks = {LAYER_ROLE: layer_role(layer)}
        if groups := particular.get("autoRuleGroups"):
            marks[LAST_RULE] = max(rule["uid"] for each in groups for rule in each["rules"])
            marks[RULES_SUM] = rules_sum(Node(particular))
        own, taken = self._settings.get(title_of("Layer", layer.name), {}), self._taken["layers"]
        added = self._add(
            "layers",
            {"__type": sort, "type": sort} | self._named(layer.name, taken, own, marks),
            gridSize=self._side,
            displayOpacity=layer.opacity,
            inactiveOpacity=1,
            **PLAIN_LAYER,
            **each_is(0, "pxOffsetX pxOffsetY tilePivotX tilePivotY"),
            **_empty("intGridValuesGroups autoRuleGroups"),
            intGridValues=(),
            tilesetDefUid=None,
            **_null("autoSourceLayerDefUid autoTilesKilledByOtherLayerUid biomeFieldUid"),
        )
        added |= particular
        return added

    def rule_group(self, group: RuleGroup, *, is_optional: bool) -> Json:
        """Make a group of rules, for a layer that is still to be added."""
        return {
            "uid": next(self._uids),
            "name": group.name,
            "active": True,
            "isOptional": is_optional,
            "usesWizard": False,
            "biomeRequirementMode": 0,
            "requiredBiomeValues": (),
            **_null("color icon"),
            "rules": [
                {"uid": next(self._uids), **_PLAIN_RULE, "pattern": rule.pattern}
                | {"tileRectsIds": [[gid - 1] for gid in rule.gids]}
                | {"outOfBoundsValue": rule.outside}
                for rule in group.rules
            ],
        }

    def entity(
        self, defined: EntityType, tile: Json | None, notes: Mapping[str, FieldNotes]
    ) -> Json:
        """Add a type of entity. `notes` are those of each field."""
        taken: set[str] = set()
        title = title_of("Entity", defined.name)
        own, marks = self._settings.get(title, {}), {COLOR: defined.color[1:]}
        self._made[title] = self._add(
            "entities",
            self._named(defined.name, self._taken["entities"], own, marks),
            color=defined.color,
            width=defined.width * self._side,
            height=defined.height * self._side,
            renderMode="Tile" if tile else "Rectangle",
            tileRect=tile,
            tilesetId=tile and tile["tilesetUid"],
            fieldDefs=[self._field(it, title, taken, notes[it.name]) for it in defined.fields],
            lineOpacity=0 if tile else 1,
            **each_is(not tile, "hollow showName"),
            **PLAIN_ENTITY,
        )
        return self._made[title]

    def level_field(self, typed: TypedField, notes: FieldNotes) -> Json:
        field = self._field(typed, LEVELS, self._taken["levelFields"], notes)
        self.content["levelFields"].append(field)
        return field

    def _field(self, field: TypedField, owner: str, taken: set[str], notes: FieldNotes) -> Json:
        own = self._settings.get(field_title(owner, field.name), {})
        if THEIRS in own and not notes.is_users:  # It cannot hold the values that it has now.
            own = {}
        shown, enum = _TYPE_NAMES.get(field.type, "String"), None
        if notes.is_users:
            shown = Node(own).text("__type")
            enum = self._enum_of(shown)
        elif field.type == "text" and notes.has_paths and not field.default:
            shown = "FilePath"
        elif shown == "String" and notes.has_lines:
            shown = "Multilines"
        if field.type == "choice" and not notes.is_users:
            enum = self._enum(field)
        is_array, item = shown != item_sort(shown), item_sort(shown)
        internal = _TYPE_CODES.get(item, f"F_{item}")
        if enum:
            item = f"{'Extern' if enum['externalRelPath'] else 'Local'}Enum.{enum['identifier']}"
            shown, internal = f"Array<{item}>" if is_array else item, f"F_Enum({enum['uid']})"
        has_none = notes.is_users or field.type == "reference"
        default = (
            None if has_none or (notes.loose and field.default is None) else field.fitted(None)
        )
        return {
            "canBeNull": field.type not in ("switch", "color"),
            "defaultOverride": editor_value(shown, default) if default not in (None, "") else None,
            **plain_field(shown),
            **self._named(field.name, taken, own, {LOOSE: notes.loose}),
            "__type": shown,
            "type": internal,
            "isArray": is_array,
        }

    def _enum(self, field: TypedField) -> Json | None:
        """Add an enum, unless a choice cannot be an identifier. The field is then text."""
        choices = list(dict.fromkeys(filter(None, field.choices)))
        if not choices or not all(each.isascii() and each.isidentifier() for each in choices):
            return None
        values = [{"id": each, "tileRect": None, "color": 0} for each in choices]
        ours = (each for each in self.content["enums"] if each.get("tags") == [OUR_TAG])
        return next((each for each in ours if each["values"] == values), None) or self._add(
            "enums",
            {
                "identifier": identifier_for(field.name, self._taken["enums"]),
                "uid": next(self._uids),
            },
            values=values,
            tags=[OUR_TAG],
            **_null("iconTilesetUid externalRelPath externalFileChecksum"),
        )

    def _add(self, sort: str, head: Mapping[str, Any], /, **fields: Any) -> Json:
        self.content[sort].append({**fields, **head})
        return self.content[sort][-1]


def _settings_in(own: Json) -> Json:
    return {key: value for key, value in own.items() if key not in (THEIRS, "doc")}


def _empty(names: str) -> Json:
    return each_is((), names)


def _null(names: str) -> Json:
    return each_is(None, names)


_PLAIN_RULE = {
    **each_is(True, "active breakOnMatch"),
    **each_is(False, "flipX flipY invalidated perlinActive"),
    **each_is(1, "alpha chance xModulo yModulo"),
    **each_is(0, "xOffset yOffset tileXOffset tileYOffset pivotX pivotY perlinSeed"),
    **each_is(0, "tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax"),
    "size": 3,
    "checker": "None",
    "tileMode": "Single",
    "perlinScale": 0.2,
    "perlinOctaves": 2,
}
