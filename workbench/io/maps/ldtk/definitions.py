"""The definitions of a project that is being written, with all that LDtk's schema requires."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from workbench.core.model.types import EntityType, TypedField
from workbench.io.codec import Json
from workbench.io.maps.ldtk.names import LAST_RULE, LOOSE, identifier_for, named
from workbench.io.maps.ldtk.reader import FIELD_TYPES
from workbench.io.maps.ldtk.rules import IntGridValues, RuleGroup
from workbench.io.maps.marks import LAYER_ROLE, layer_role
from workbench.io.maps.tiled.records import MapLayer, TiledTileset

_TYPE_NAMES = {ours: theirs for theirs, ours in FIELD_TYPES.items()}
_EDITOR_VALUES = {"Int": "V_Int", "Float": "V_Float", "Bool": "V_Bool", "Color": "V_Int"}


class FieldNotes(NamedTuple):
    """What a field's values ask of its definition."""

    loose: str = ""
    """The mark `LOOSE`, if not every entity has the field."""
    has_lines: bool = False
    """Whether text is `Multilines`, in which LDtk takes a backslash and `n` for a line break."""


def editor_value(sort: str, value: Any) -> Json:
    """A value as the editor reads it, for a field of this `__type`."""
    raw = int(value[1:], 16) if sort == "Color" else value
    return {"id": _EDITOR_VALUES.get(sort, "V_String"), "params": [raw]}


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
    """Gathers the definitions. Each method adds one, and returns it."""

    def __init__(self, uids: Iterator[int], side: int) -> None:
        self._uids, self._side = uids, side
        sorts = ("layers", "entities", "tilesets", "enums", "externalEnums", "levelFields")
        self.content: dict[str, list[Json]] = {sort: [] for sort in sorts}
        self._taken: dict[str, set[str]] = {sort: set() for sort in sorts}

    def tileset(self, tileset: TiledTileset) -> Json:
        assert tileset.sheet is not None
        columns, rows = tileset.grid(tileset.sheet.width, tileset.sheet.height)
        return self._add(
            "tilesets",
            {
                "__cWid": columns,
                "__cHei": rows,
                "identifier": tileset.name,
                "uid": next(self._uids),
            },
            relPath=tileset.sheet.path,
            pxWid=tileset.sheet.width,
            pxHei=tileset.sheet.height,
            tileGridSize=self._side,
            spacing=0,
            padding=0,
            **_empty("tags enumTags customData savedSelections"),
            **_null("embedAtlas tagsSourceEnumUid cachedPixelData"),
        )

    def layer(self, layer: MapLayer, sort: str, **particular: Any) -> Json:
        """Add a layer. `particular` are the fields that only its sort has."""
        marks = {LAYER_ROLE: layer_role(layer)}
        if groups := particular.get("autoRuleGroups"):
            marks[LAST_RULE] = max(rule["uid"] for each in groups for rule in each["rules"])
        added = self._add(
            "layers",
            {"__type": sort, "type": sort}
            | named(layer.name, next(self._uids), self._taken["layers"], marks),
            gridSize=self._side,
            displayOpacity=layer.opacity,
            inactiveOpacity=1,
            **_all(True, "canSelectWhenInactive renderInWorldView parallaxScaling"),
            **_all(True, "hideFieldsWhenInactive"),
            **_all(False, "hideInList useAsyncRender"),
            **_all(0, "guideGridWid guideGridHei pxOffsetX pxOffsetY tilePivotX tilePivotY"),
            **_all(0, "parallaxFactorX parallaxFactorY"),
            **_empty("requiredTags excludedTags uiFilterTags intGridValuesGroups autoRuleGroups"),
            intGridValues=(),
            tilesetDefUid=None,
            **_null("uiColor autoSourceLayerDefUid autoTilesKilledByOtherLayerUid biomeFieldUid"),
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
        return self._add(
            "entities",
            named(defined.name, next(self._uids), self._taken["entities"]),
            color=defined.color,
            width=defined.width * self._side,
            height=defined.height * self._side,
            renderMode="Tile" if tile else "Rectangle",
            tileRenderMode="FitInside",
            tileRect=tile,
            tilesetId=tile and tile["tilesetUid"],
            fieldDefs=[self._field(each, taken, notes[each.name]) for each in defined.fields],
            limitScope="PerLevel",
            limitBehavior="MoveLastOne",
            tileOpacity=1,
            fillOpacity=0.08,
            lineOpacity=0 if tile else 1,
            **_all(not tile, "hollow showName"),
            **_all(True, "resizableX resizableY"),
            **_all(False, "exportToToc allowOutOfBounds keepAspectRatio"),
            **_all(0, "maxCount pivotX pivotY"),
            **_empty("tags nineSliceBorders"),
            **_null("minWidth maxWidth minHeight maxHeight uiTileRect"),
        )

    def level_field(self, typed: TypedField, notes: FieldNotes) -> Json:
        field = self._field(typed, self._taken["levelFields"], notes)
        self.content["levelFields"].append(field)
        return field

    def _field(self, field: TypedField, taken: set[str], notes: FieldNotes) -> Json:
        shown = _TYPE_NAMES.get(field.type, "String")
        shown = "Multilines" if shown == "String" and notes.has_lines else shown
        internal = "F_Text" if shown == "Multilines" else f"F_{shown}"
        if field.type == "choice" and (enum := self._enum(field)):
            shown, internal = f"LocalEnum.{enum['identifier']}", f"F_Enum({enum['uid']})"
        is_link = field.type == "reference"
        default = None if is_link or (notes.loose and field.default is None) else field.fitted(None)
        return {
            **named(field.name, next(self._uids), taken, {LOOSE: notes.loose}),
            "__type": shown,
            "type": internal,
            "canBeNull": field.type not in ("switch", "color"),
            "defaultOverride": editor_value(shown, default) if default not in (None, "") else None,
            "editorDisplayMode": "RefLinkBetweenCenters" if is_link else "Hidden",
            "editorDisplayScale": 1,
            "editorDisplayPos": "Above",
            "editorLinkStyle": "CurvedArrow",
            "allowedRefs": "Any",
            "allowedRefTags": [],
            **_all(True, "allowOutOfLevelRef editorShowInWorld editorCutLongValues"),
            **_all(False, "isArray editorAlwaysShow useForSmartColor exportToToc searchable"),
            **_all(False, "symmetricalRef autoChainRef"),
            **_null("arrayMinLength arrayMaxLength editorDisplayColor min max regex tilesetUid"),
            **_null("editorTextSuffix editorTextPrefix acceptFileTypes"),
            **_null("textLanguageMode allowedRefsEntityUid"),
        }

    def _enum(self, field: TypedField) -> Json | None:
        """Add an enum, unless a choice cannot be an identifier. The field is then text."""
        choices = list(dict.fromkeys(filter(None, field.choices)))
        if not choices or not all(each.isascii() and each.isidentifier() for each in choices):
            return None
        values = [{"id": each, "tileRect": None, "color": 0} for each in choices]
        return next(
            (each for each in self.content["enums"] if each["values"] == values), None
        ) or self._add(
            "enums",
            {
                "identifier": identifier_for(field.name, self._taken["enums"]),
                "uid": next(self._uids),
            },
            values=values,
            tags=[],
            **_null("iconTilesetUid externalRelPath externalFileChecksum"),
        )

    def _add(self, sort: str, head: Mapping[str, Any], /, **fields: Any) -> Json:
        self.content[sort].append({**head, **fields})
        return self.content[sort][-1]


def _all(value: object, names: str) -> Json:
    return dict.fromkeys(names.split(), value)


def _empty(names: str) -> Json:
    return _all((), names)


def _null(names: str) -> Json:
    return _all(None, names)


_PLAIN_RULE = {
    **_all(True, "active breakOnMatch"),
    **_all(False, "flipX flipY invalidated perlinActive"),
    **_all(1, "alpha chance xModulo yModulo"),
    **_all(0, "xOffset yOffset tileXOffset tileYOffset pivotX pivotY perlinSeed"),
    **_all(0, "tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax"),
    "size": 3,
    "checker": "None",
    "tileMode": "Single",
    "perlinScale": 0.2,
    "perlinOctaves": 2,
}
