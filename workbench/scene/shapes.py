"""The objects that come with the program. Their art is the interface's."""

from typing import NamedTuple

from workbench.core import Text, verbatim
from workbench.scene.model import Box, Scene, SceneObject, Sprite, Vector


class Shape(NamedTuple):
    title: Text
    size: Vector
    color: str


SPRITE = "sprite"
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
    SPRITE: Shape(Text("Sprite"), (1, 1, 1), "#ffffff"),
}


def built_in(shape: str, x: float = 0, y: float = 0, z: float = 0) -> SceneObject:
    """An object as the palette offers it. It gets its id when it is added to a scene."""
    return SceneObject(0, shape, Box(x, y, z, *SHAPES[shape].size), SHAPES[shape].color)


def of_sprite(sprite: Sprite) -> SceneObject:
    return SceneObject(0, SPRITE, Box(0, 0, 0, *sprite.size), sprite=sprite.id)


def sort_of(scene: Scene, thing: SceneObject) -> Text:
    sprite = scene.sprite(thing.sprite)
    return verbatim(sprite.name) if sprite and sprite.name else SHAPES[thing.shape].title


def title_of(scene: Scene, thing: SceneObject) -> Text:
    """Its name, or else its sort and id."""
    if thing.name:
        return verbatim(thing.name)
    return Text("{sort} {id}", sort=sort_of(scene, thing), id=thing.id)
