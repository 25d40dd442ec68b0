"""The objects that come with the program. Their art is the interface's."""

from typing import NamedTuple

from workbench.core import Text, verbatim
from workbench.scene.model import SPRITE, ZONE, Box, Scene, SceneObject, Size, Sprite


class Shape(NamedTuple):
    title: Text
    size: Size
    color: str
    platform: bool = False


SHAPES = {
    "house": Shape(Text("House"), (2, 2, 2.25), "#ee5f4f"),
    "tower": Shape(Text("Tower"), (1, 1, 4), "#5b7fe8"),
    "tree": Shape(Text("Tree"), (1, 1, 2), "#4fb85a"),
    "pine": Shape(Text("Pine"), (1, 1, 2.25), "#2f9a6c"),
    "hedge": Shape(Text("Hedge"), (4, 1, 0.75), "#3fa34d"),
    "fence": Shape(Text("Fence"), (2, 0.25, 0.5), "#fff6e6"),
    "bus": Shape(Text("Bus"), (2, 1, 1), "#ffc533"),
    "car": Shape(Text("Car"), (1, 1, 0.5), "#f0647e"),
    "lamp": Shape(Text("Lamp"), (0.5, 0.5, 1.5), "#48597e"),
    "crate": Shape(Text("Crate"), (1, 1, 0.75), "#e0a45c"),
    "barrel": Shape(Text("Barrel"), (1, 1, 0.75), "#c9824a"),
    "block": Shape(Text("Block"), (1, 1, 1), "#a9b4d0"),
    "bridge": Shape(Text("Bridge"), (2, 1, 0.25), "#d29a5b", platform=True),
    "slope": Shape(Text("Slope"), (1, 1, 1), "#c9b79c"),
    "stairs": Shape(Text("Stairs"), (1, 1, 1), "#ddd2c0"),
    "arch": Shape(Text("Arch"), (1, 2, 1.5), "#d9b99b", platform=True),
    "figure": Shape(Text("Figure"), (0.4, 0.4, 0.8), "#e8533f"),
    ZONE: Shape(Text("Zone"), (2, 2, 0), "#b277e0"),
    SPRITE: Shape(Text("Sprite"), (1, 1, 1), "#ffffff"),
}


def built_in(shape: str, x: float = 0, y: float = 0, z: float = 0) -> SceneObject:
    """An object as the palette offers it. It gets its id when it is added to a scene."""
    _, size, color, platform = SHAPES[shape]
    return SceneObject(0, shape, Box(x, y, z, *size), color, platform=platform)


def of_sprite(sprite: Sprite, x: float = 0, y: float = 0, z: float = 0) -> SceneObject:
    return SceneObject(
        0,
        SPRITE,
        Box(x, y, z, *sprite.size),
        sprite=sprite.id,
        type=sprite.type,
        properties=sprite.properties,
        files=sprite.files,
    )


def sort_of(scene: Scene, thing: SceneObject) -> Text:
    sprite = scene.sprite(thing.sprite)
    return verbatim(sprite.name) if sprite and sprite.name else SHAPES[thing.shape].title


def title_of(scene: Scene, thing: SceneObject) -> Text:
    """An object's name, or else its sort and id."""
    if thing.name:
        return verbatim(thing.name)
    return Text("{sort} {id}", sort=sort_of(scene, thing), id=thing.id)
