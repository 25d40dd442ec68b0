"""A kit, its file, and taking it into a scene.

A scene holds a copy of each sprite, so it opens without the kit. It also remembers what it took.
What has changed in the kit since then is taken when the scene is opened, and the rest is left.
"""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta

from workbench.art.rules import TileRules
from workbench.core import DocumentError, Output, Text
from workbench.core.errors import naming
from workbench.core.model.ids import fresh_ids, require_unique_ids
from workbench.core.model.sheets import Art, Sheet, relink_art, with_sheets
from workbench.core.model.tables import check_table
from workbench.core.records import Unknown
from workbench.io import links
from workbench.io.codec import at, encode
from workbench.io.file_format import FileFormat
from workbench.io.files import digest
from workbench.io.storage import store_version
from workbench.scene import edits
from workbench.scene.materials import BUILT_IN_MATERIALS, MOST_MATERIALS, TILED, Material
from workbench.scene.model import (
    ANCHOR_REACH,
    LONGEST,
    MOST_SPRITES,
    KitLink,
    Scene,
    Sprite,
    lacking,
)

SUFFIX = ".kit"
_LONGEST_TILE = 512
_Length = Annotated[float, Meta(ge=1, le=ANCHOR_REACH)]


@dataclass(frozen=True)
class SpriteKit:
    tile: tuple[_Length, _Length, _Length]
    """The width and the height of a tile's diamond, and one unit of height, in pixels."""
    sprites: Annotated[tuple[Sprite, ...], Meta(max_length=MOST_SPRITES)] = ()
    art: Art = ()
    materials: Annotated[tuple[Material, ...], Meta(max_length=MOST_MATERIALS)] = ()
    tileset: TileRules = field(default_factory=TileRules)
    unknown: Unknown = field(default_factory=dict, hash=False)


FORMAT = FileFormat("level-workbench-kit", SpriteKit)


def kit_in(scene: Scene) -> SpriteKit:
    """Make a kit of a scene's sprites, and of its materials that have tiles."""
    sprites = tuple(replace(each, tile="") for each in scene.sprites if each.solid)
    rules = scene.tileset
    materials = tuple(each for each in scene.materials if rules.by_subject.keys() & each.subjects)
    used = rules.sheet_ids.union(*(each.all_sheets for each in sprites))
    tile = scene.layout.tile_width, scene.layout.tile_height, scene.layout.height_step
    art = tuple(each for each in scene.art if each.id in used)
    return SpriteKit(tile, sprites, art, materials, TileRules(rules.rules))


def save_kit(scene: Scene, path: Path) -> Scene:
    """Write a scene's kit, and give the scene that follows that file.

    What other scenes have saved to it meanwhile is taken first, so that it is not undone.
    """
    if path.suffix.lower() != SUFFIX:
        raise DocumentError(Text("the name of a kit's file must end in .kit"), path=path)
    same = (each for each in kit_files(scene) if each.resolve() == path.resolve())
    link = next(same, path.absolute()).as_posix()
    if _taken(scene, link):
        with suppress(DocumentError):  # A lost or damaged file is written anew.
            saved = load_kit(link)
            scene = with_kit(scene, saved, link, kept=_changed_here(scene, saved, link))
    kit, convert = kit_in(scene), partial(links.for_folder, folder=path.absolute().parent)
    store_version(Output(FORMAT.write(relink_art(kit, convert))), path)
    return _linked_to(scene, kit, link)


def kit_files(scene: Scene) -> list[Path]:
    """The files of the kits that a scene follows, apart from those on other computers."""
    return [Path(each.path) for each in scene.kits if links.is_followed(each.path)]


def load_kit(link: str) -> SpriteKit:
    with naming(Path(link)):
        kit = FORMAT.read(links.read_linked(link))
        require_unique_ids((each.id for each in kit.art), at("art"))
        check_table(kit.materials, MOST_MATERIALS)
        used = kit.tileset.sheet_ids.union(*(each.all_sheets for each in kit.sprites))
        if lost := used - {each.id for each in kit.art}:
            raise lacking("sheet", min(lost), at("art"))
    return relink_art(kit, partial(links.from_folder, folder=Path(link).parent))


def with_kit(scene: Scene, kit: SpriteKit, link: str = "", kept: Collection[str] = ()) -> Scene:
    """Take in a kit. A scene with no art of its own takes its projection too.

    The sprites and materials of a kit's file replace those of their names, apart from the `kept`.
    Mere pictures replace nothing, but a material with no tiles yet takes the picture of its name.
    """
    known = _taken(scene, link)
    wanted = {key for key, version in _versions(kit).items() if known.get(key) != version}
    wanted.difference_update(kept)
    if not link:
        wanted -= {*map(_key, scene.sprites)}
        wanted -= {_key(each) for each in scene.materials if _has_tiles(scene, each)}
    if not wanted:
        return scene
    is_first = not (scene.sprites or scene.tileset)
    if is_first:
        scene = _with_projection(scene, kit)
    art, sheets = with_sheets(scene.art, kit.art, scene.next_id)
    changed = _with_sprites(replace(scene, art=art), kit, wanted, sheets)
    changed = _with_materials(changed, kit, wanted, sheets, is_first)
    if not link:
        own = {each.name: each for each in scene.materials if each not in BUILT_IN_MATERIALS}
        materials = tuple(own.get(each.name, each) for each in changed.materials)
        changed = replace(changed, materials=materials)
    used = changed.sheets_in_use.union(each.id for each in scene.art)
    changed = replace(changed, art=tuple(each for each in changed.art if each.id in used))
    return _linked_to(changed, kit, link) if link else changed


def _linked_to(scene: Scene, kit: SpriteKit, link: str) -> Scene:
    """Note that the scene has all of this kit, and is to follow its file."""
    others = (each for each in scene.kits if each.path != link)
    kits = (*others, KitLink(link, _versions(kit)))
    return scene if kits == scene.kits else replace(scene, kits=kits)


def with_kits_followed(scene: Scene) -> Scene:
    """Take what has changed in the kits' files. The scene's own copy stands in for a lost one."""
    for each in scene.kits:
        with suppress(DocumentError):
            scene = with_kit(scene, load_kit(each.path), each.path)
    return scene


def kit_warnings(scene: Scene) -> list[Text]:
    """A warning for each kit that the scene cannot follow, with the cause."""
    warnings = []
    for each in scene.kits:
        try:
            with naming(Path(each.path)):
                with_kit(scene, load_kit(each.path), each.path)
        except DocumentError as error:
            text = Text(
                "A kit was not read, so the scene shows its own copy. {why}", why=error.text
            )
            warnings.append(text)
    return warnings


def room_warnings(scene: Scene, kit: SpriteKit) -> list[Text]:
    """A warning if the scene's table has no room for all of a kit's materials."""
    held = {each.name for each in scene.materials}
    new = [each.name for each in kit.materials if each.name not in held]
    if left_out := new[MOST_MATERIALS - len(held) :]:
        names = ", ".join(left_out)
        return [
            Text("The table of materials is full, so these were left out: {names}", names=names)
        ]
    return []


def _taken(scene: Scene, link: str) -> Mapping[str, str]:
    """The versions that the scene last took from a kit's file."""
    return next((each.taken for each in scene.kits if each.path == link), dict[str, str]())


def _changed_here(scene: Scene, kit: SpriteKit, link: str) -> set[str]:
    """The sprites and materials that were made or changed in the scene since it took the kit."""
    own, unit, known = kit_in(scene), _unit_of(kit, scene), _taken(scene, link)
    as_taken = tuple(
        replace(each, size=(*each.size[:2], round(each.size[2] / unit, 9))) for each in own.sprites
    )
    versions = _versions(replace(own, sprites=as_taken))
    return {key for key, version in versions.items() if known.get(key) != version}


def _unit_of(kit: SpriteKit, scene: Scene) -> float:
    """The kit's unit of height, in the scene's units."""
    unit = kit.tile[2] / kit.tile[0] * scene.layout.tile_width / scene.layout.height_step
    # A block that is a little taller than the scene's unit only overlaps the one above it.
    return 1 if 0.99 < unit < 1.2 else max(round(unit, 3), 0.001)


def _has_tiles(scene: Scene, material: Material) -> bool:
    return material.pattern == TILED or material.subject in scene.tileset.by_subject


def _key(row: Sprite | Material) -> str:
    return row.subject if isinstance(row, Material) else f"{row.group}/{row.name}"


def _versions(kit: SpriteKit) -> dict[str, str]:
    """A digest of each sprite and material, which stays as it is when the kit is moved."""
    names = {each.id: _sheet_version(each) for each in kit.art}
    blank = dict.fromkeys(names, 1)
    contents: dict[str, object] = {
        _key(each): (
            encode(replace(each.with_sheet_ids(blank), id=1)),
            [*map(names.get, each.all_sheets)],
        )
        for each in kit.sprites
    }
    for material in kit.materials:
        own = TileRules(
            tuple(each for each in kit.tileset.rules if each.subject in material.subjects)
        )
        pictures = [names[each.sheet] for each in own.frames]
        contents[_key(material)] = encode(material), encode(own.with_sheet_ids(blank)), pictures
    return {key: _digest_of(each) for key, each in contents.items()}


def _sheet_version(sheet: Sheet) -> str:
    text = repr(encode(replace(sheet, id=1, path=Path(sheet.path).name)))
    # An embedded picture is too long to be repeated for every sprite that uses it.
    return _digest_of(text) if sheet.data else text


def _digest_of(content: object) -> str:
    """A short digest of JSON values. As in a file, 1 and 1.0 are alike."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return digest(re.sub(r"\.0\b", "", text).encode(errors="surrogatepass"))[:8]


def _with_projection(scene: Scene, kit: SpriteKit) -> Scene:
    shrinking = max(max(kit.tile) / _LONGEST_TILE, 1)
    width, height, step = (max(round(each / shrinking), 2) for each in kit.tile)
    return replace(
        scene, layout=replace(scene.layout, tile_width=width, tile_height=height, height_step=step)
    )


def _with_sprites(
    scene: Scene, kit: SpriteKit, wanted: set[str], sheets: Mapping[int, int]
) -> Scene:
    unit = _unit_of(kit, scene)
    held, new = {_key(each): each.id for each in scene.sprites if each.solid}, []
    for each in (each for each in kit.sprites if _key(each) in wanted):
        w, d, h = each.size
        sprite = replace(each.with_sheet_ids(sheets), size=(w, d, min(h * unit, LONGEST)))
        if _key(each) in held:
            scene = replace(
                edits.put_sprite(scene, replace(sprite, id=held[_key(each)])), art=scene.art
            )
        else:
            new.append(sprite)
    added = (
        replace(each, id=number)
        for each, number in zip(new, fresh_ids(scene.next_id, len(new)), strict=True)
    )
    return replace(scene, sprites=(*scene.sprites, *added))


def _with_materials(
    scene: Scene, kit: SpriteKit, wanted: set[str], sheets: Mapping[int, int], is_first: bool
) -> Scene:
    """Add the materials that there is room for. The first also covers ground that is untouched."""
    table, rules = {each.name: each for each in scene.materials}, scene.tileset
    taken = []
    for material in (each for each in kit.materials if _key(each) in wanted):
        if material.name in table or len(table) < MOST_MATERIALS:
            table[material.name] = material
            taken.append(material)
    for rule in kit.tileset.with_sheet_ids(sheets).rules:
        if any(rule.subject in each.subjects for each in taken):
            rules = rules.with_rule(rule)
    ground, land = scene.ground, [each.name for each in taken if each.walkable]
    if is_first and land and ground == Scene.empty(scene.layout).ground:
        number = list(table).index(land[0]) + 1
        ground = replace(ground, materials=np.full_like(ground.materials, number))
    return replace(scene, materials=tuple(table.values()), tileset=rules, ground=ground)
